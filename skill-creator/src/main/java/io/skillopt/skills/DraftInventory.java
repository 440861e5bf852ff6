package io.skillopt.skills;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tools, inputs and outputs of a draft: those stated, or else those its steps imply. */
record DraftInventory(List<String> tools, List<String> inputs, List<String> outputs) {
  private static final Pattern COMMAND =
      Pattern.compile("`([^`\\n]++)`|(?m)^```(?:sh|bash|shell|console|zsh)?\\n(?:\\$ )?(.+)");
  private static final Pattern PROGRAM =
      Pattern.compile(
          "(?:\\./|scripts/|bin/)[\\w./-]+(?: .*)?|[a-z][\\w-]* (?![=:<>({+*])[^=\\s].*");
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "<[a-zA-Z\\p{IsHan}][\\w\\p{IsHan} -]{1,30}>|\\{\\{? ?[a-z_]{2,30} ?\\}\\}?|\\$\\{?[A-Z][A-Z_]{2,}\\}?");

  /** A step names an input or an output only by its first word. The rest of it is kept whole. */
  private static final Pattern READS =
      Texts.pattern(
          "(?:read|take|load|fetch|pull|download|export|collect|gather|parse|import|ask (?:me |the user )?for) (?!(?:it|them|that|with|using|to|from)\\b)(.+)",
          "(从.+(?:导出|下载|拉取|获取|读取|收集).+)|(?:读取|收集|下载|导出|拉取|获取|阅读)(..+)");

  private static final Pattern WRITES =
      Texts.pattern(
          "(?:write(?: up)?|generate|produce|create|draft|output|return|print|render) (.+)|((?:save|send|post|email|upload|publish|reply|store) .+)",
          "(?:生成|输出[为成]?|写成|整理成|汇总成|撰写|起草)(..+)|((?:保存|存到|发送?[给到]|上传|发布到|写入).+)");

  static DraftInventory of(Draft draft) {
    String text = draft.allText();
    Set<String> tools = new LinkedHashSet<>(draft.texts(Section.TOOLS));
    String lower = text.toLowerCase(Locale.ROOT);
    String stated = String.join(" ", tools);
    COMMAND
        .matcher(text)
        .results()
        .map(Texts::captured)
        .filter(DraftInventory::isCommand)
        .forEach(line -> tools.add(line.replaceFirst("^sudo ", "").split(" ", 2)[0]));
    for (String tool : new TreeSet<>(WordLists.TOOLS)) {
      String spelled = tool.matches("Linear|Notion|Zoom|Excel") ? tool : "(?i:" + tool + ")";
      if (lower.contains(tool.toLowerCase(Locale.ROOT))
          && tools.stream().noneMatch(tool::equalsIgnoreCase)
          && !stated.contains(tool)
          && Pattern.compile("(?<![\\w.-])" + spelled + "(?![\\w-])").matcher(text).find()) {
        tools.add(tool);
      }
    }
    Set<String> inputs = new LinkedHashSet<>(statedOrImplied(draft, Section.INPUTS, READS));
    if (!draft.has(Section.INPUTS)) {
      PLACEHOLDER.matcher(text).results().forEach(match -> inputs.add(match.group()));
    }
    return new DraftInventory(
        List.copyOf(tools), List.copyOf(inputs), statedOrImplied(draft, Section.OUTPUTS, WRITES));
  }

  /** Returns whether a piece of code reads as a shell command. */
  private static boolean isCommand(String code) {
    return (PROGRAM.matcher(code).matches()
            && !code.matches("(?:import|from|def|class|const|let|var|return|new|public|cd) .*"))
        || WordLists.TOOLS.contains(code);
  }

  private static List<String> statedOrImplied(Draft draft, Section part, Pattern verbs) {
    if (draft.has(part)) {
      return draft.texts(part).stream().map(Texts::bare).toList();
    }
    return draft.texts(Section.STEPS).stream()
        .map(step -> verbs.matcher(Texts.firstSentence(step)))
        .filter(Matcher::matches)
        .map(Texts::captured)
        .distinct()
        .toList();
  }
}
