package io.skillopt.skills;

import io.skillopt.api.source.Turn;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes from a session what is sure without a model: plain orders as steps, with the commands that
 * carried them out, and standing rules. Nothing comes from the agent's answers.
 */
final class SessionReader {
  /** An order, and the commands and remarks that go under it. */
  private record Request(String text, List<String> details, boolean edited) {
    String whole() {
      return text + String.join("", details.stream().map(line -> "\n- " + line).toList());
    }

    int actions() {
      return (int) JOINT.splitAsStream(text).count();
    }

    /** A lone order that changed files is likely to be that day's work. */
    boolean isChange() {
      return edited && actions() < 3;
    }

    /** A bare "commit this" is all that is left of work that was asked for in some other way. */
    boolean standsAlone() {
      return actions() > 1
          || (Keywords.of(text).size() > 1
              && !text.matches("(?i)commit\\b.*|\\S+ (?:it|this) \\S+"));
    }
  }

  private static final int MOST_STEPS = 30;

  /** More commands than this for one order are a search for the way, and not the way. */
  private static final int MOST_COMMANDS = 8;

  private static final Pattern JOINT = Pattern.compile("[,;.+] | and |[，；、。]");
  private static final Pattern VERSION =
      Pattern.compile("(?<![\\d.])\\d+\\.\\d+\\.\\d+(?!\\.?\\d)");
  private static final Pattern DESTROYS = Pattern.compile("(?:rm|kill|pkill|killall) .*");

  private final Draft draft;
  private final List<Request> requests = new ArrayList<>();
  private int otherMessages;

  private SessionReader(Draft draft) {
    this.draft = draft;
  }

  static boolean hasWork(SessionTurn each) {
    return !each.turn().tools().isEmpty()
        || each.turn().prompts().stream().map(UserMessage::of).anyMatch(UserMessage::isOrder);
  }

  static void read(DraftInput input, Draft draft) {
    SessionReader reader = new SessionReader(draft);
    input.turns().forEach(reader::read);
    List<Request> steps = reader.procedure();
    reader.addSteps(steps);
    reader.addOtherCommands(input.turns());
    reader.nameValues(input.branch());
    int leftOut = reader.otherMessages + reader.requests.size() - steps.size();
    if (leftOut > 0) {
      draft.notes.add(
          "Offline only plain orders are kept, so this leaves out "
              + Texts.count(leftOut, "message")
              + ", corrections too, which a --backend can read. Add any with --answer \"rules: TEXT\".");
    }
  }

  private void read(SessionTurn each) {
    Turn turn = each.turn();
    List<String> commands =
        turn.prompts().size() == 1 && each.wentWell() && each.commands().size() <= MOST_COMMANDS
            ? each.commands()
            : List.of();
    for (int i = 0; i < turn.prompts().size(); i++) {
      String prompt = turn.prompts().get(i);
      UserMessage message = UserMessage.of(prompt);
      message.rules().forEach(rule -> draft.add(Section.RULES, Texts.sentence(rule)));
      boolean ordered = !turn.isRefusal(i) && message.isOrder();
      if (ordered || namesItsCommands(message, commands)) {
        requests.add(new Request(message.asStep(), new ArrayList<>(), each.edited()));
        addCommands(commands);
      } else if (doubtsLastStep(prompt)) {
        last().details().clear();
        quote(prompt);
        addCommands(commands);
      } else if (!message.isOnlyRules()) {
        otherMessages++;
      }
    }
    if (!requests.isEmpty()) {
      each.complaints().forEach(this::quote);
    }
  }

  /** What one run deleted or stopped, unasked, is not to be deleted or stopped every time. */
  private void addCommands(List<String> commands) {
    for (String command : commands) {
      String target = command.substring(command.lastIndexOf(' ') + 1);
      if (!DESTROYS.matcher(command).matches()
          || (!Keywords.of(target).isEmpty() && Keywords.coverage(target, last().text()) == 1)) {
        last().details().add("`" + command + "`");
      }
    }
  }

  /** However a message is worded, it was an order if the agent then ran what it lists. */
  private static boolean namesItsCommands(UserMessage message, List<String> commands) {
    Set<String> said = Keywords.of(message.asStep()).keySet();
    Stream<String> subcommands =
        commands.stream().flatMap(command -> Stream.of(command.split(" ", -1)).skip(1).limit(1));
    return !message.isQuestion()
        && subcommands.map(Terms::stem).distinct().filter(said::contains).count() > 2;
  }

  /** A remark on a program that the last step used makes that step's commands unsure. */
  private boolean doubtsLastStep(String message) {
    List<String> used = requests.isEmpty() ? List.of() : List.of(last().whole().split("\\W+", -1));
    return message.length() <= UserMessage.LONGEST / 3
        && !message.matches("(?s).*[?？].*")
        && Stream.of(message.split("\\W+", -1))
            .anyMatch(word -> WordLists.TOOLS.contains(word) && used.contains(word));
  }

  private void quote(String words) {
    String said = Sentences.line(words, UserMessage.LONGEST);
    last().details().add((draft.chinese ? "用户补充：" : "The user added: ") + said);
  }

  private Request last() {
    return requests.get(requests.size() - 1);
  }

  /**
   * A session of mostly orders, or one that a goal names, is taken for one procedure. Amid a
   * discussion an order may be any passing wish, so it counts only if it changed no file, and ran
   * commands or lists actions.
   */
  private List<Request> procedure() {
    boolean discussion =
        draft.title.isEmpty() && otherMessages > 1 && otherMessages >= requests.size();
    List<Request> steps =
        requests.stream()
            .filter(
                each ->
                    !discussion
                        || (!each.isChange() && (each.actions() > 1 || !each.details().isEmpty())))
            .limit(MOST_STEPS)
            .toList();
    return steps.stream().anyMatch(Request::standsAlone) ? steps : List.of();
  }

  private void addSteps(List<Request> steps) {
    steps.stream().map(Request::whole).distinct().forEach(step -> draft.add(Section.STEPS, step));
    if (draft.entries(Section.STEPS).stream().anyMatch(step -> step.contains("\n- `"))) {
      draft.documents.add(
          draft.chinese
              ? "命令来自一次实际操作，只含确定成功的那些。请调整名称和编号，并补上 … 处的文字。"
              : "The commands are from one run, and only those that surely worked. Adapt names and numbers, and write the text where … stands.");
    }
    if (!draft.title.isEmpty() || steps.isEmpty()) {
      return;
    }
    // "Ship 1.2: test, tag, push" names the work before it lists it.
    String[] first = Texts.firstSentence(steps.get(0).text()).split(": |：| \\(| [—–-] ", 2);
    if (first.length > 1) {
      draft.title = first[0];
    } else if (!steps.get(0).standsAlone()) {
      draft.title = first[0] + ", " + Texts.lowered(Texts.firstSentence(steps.get(1).text()));
    }
    if (steps.stream().anyMatch(Request::isChange)) {
      draft.notes.add(
          "These orders changed files, so they may be that day's work and no procedure. Keep only what you will do again.");
    }
  }

  /** A command that came up in several turns is a habit, whatever was asked. Git's are not news. */
  private void addOtherCommands(List<SessionTurn> turns) {
    List<String> ran = turns.stream().flatMap(each -> each.commands().stream()).toList();
    int needed = draft.has(Section.STEPS) ? 2 : 1;
    ran.stream()
        .distinct()
        .filter(command -> Collections.frequency(ran, command) >= needed)
        .filter(command -> !DESTROYS.matcher(command).matches())
        .filter(command -> needed == 1 || !command.matches("(?:\\S+ )?git .*|.*….*"))
        .map(command -> "`" + command + "`")
        .filter(command -> !draft.allText().contains(command))
        .limit(MOST_COMMANDS)
        .forEach(command -> draft.add(Section.TOOLS, command));
  }

  /** That day's version and branch are inputs of the next run. */
  private void nameValues(String branch) {
    String steps = String.join("\n", draft.entries(Section.STEPS));
    List<String> versions =
        VERSION.matcher(steps).results().map(MatchResult::group).distinct().toList();
    // A branch that is one plain word, such as main, is there next time too.
    if (branch.matches(".*[/-].*") && steps.contains(branch)) {
      makeInput("{branch}", branch);
    }
    if (versions.size() == 1 && !branch.contains(versions.get(0))) {
      makeInput("{version}", versions.get(0));
    }
  }

  private void makeInput(String placeholder, String value) {
    draft.title = draft.title.replace(value, placeholder);
    draft.entries(Section.STEPS).replaceAll(step -> step.replace(value, placeholder));
    draft.entries(Section.TOOLS).replaceAll(tool -> tool.replace(value, placeholder));
    draft.add(
        Section.INPUTS, "`" + placeholder + (draft.chinese ? "`，例如 " : "`, such as ") + value);
  }
}
