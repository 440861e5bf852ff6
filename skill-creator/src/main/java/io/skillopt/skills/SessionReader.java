package io.skillopt.skills;

import io.skillopt.api.source.Turn;
import io.skillopt.support.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes from a session what is sure without a model. A short message of nothing but orders is a
 * step, with the commands that carried it out, and a sentence that starts with "always" or "never"
 * is a rule. Nothing comes from the agent's answers, and no other message is interpreted.
 */
final class SessionReader {
  private static final int LONGEST_MESSAGE = 300;
  private static final int MOST_STEPS = 30;

  /** More commands than this for one order are a search for the way, and not the way. */
  private static final int MOST_COMMANDS = 8;

  private static final Pattern ASSENT =
      Texts.pattern(
          "(?:(?:ok(?:ay)?|yes|yeah|good|great|perfect|nice|cool|alright|thanks|thank you)(?:[,.! -]+|$)){1,3}",
          "(?:(?:好的?|很好|不错|可以|谢谢)(?:[，,。！]|$)){1,3}");
  private static final Pattern STANDING =
      Texts.pattern(
          "(?:always|never(?! mind)|from now on,?) \\S+ .+[^?]", "(?:以后|永远|始终|每次都|一律).{3,}[^？]");

  /** Orders that steer the conversation, or mean nothing outside it. */
  private static final Pattern CONVERSATIONAL =
      Texts.pattern(
          "^(?:go|get|try|retry|keep|leave|stop|wait|use|say|tell|explain|show|let|look|do (?!the |an? ))\\b|\\b(?:continue|skill|that|those|these|both|again|instead|option|one|you|I)\\b| #?\\d{1,2}(?!\\S*\\w)|://",
          "^(?:继续|重试|停|等|用|改成|换成)|那个|这样");

  private static final Pattern VERSION =
      Pattern.compile("(?<![\\d.])\\d+\\.\\d+\\.\\d+(?!\\.?\\d)");

  private final Draft draft;
  private final List<Draft.Item> steps = new ArrayList<>();
  private int leftOut;

  private SessionReader(Draft draft) {
    this.draft = draft;
  }

  static boolean hasWork(SessionTurn episode) {
    return !episode.turn().tools().isEmpty()
        || episode.turn().prompts().stream().anyMatch(prompt -> !request(prompt).isEmpty());
  }

  static void read(List<SessionTurn> episodes, Draft draft) {
    SessionReader reader = new SessionReader(draft);
    episodes.forEach(reader::read);
    reader.addSteps();
    List<String> ran = episodes.stream().flatMap(each -> each.commands().stream()).toList();
    ran.stream()
        .distinct()
        .filter(
            command -> reader.steps.isEmpty() || ran.indexOf(command) < ran.lastIndexOf(command))
        .map(command -> "`" + command + "`")
        .filter(command -> !draft.allText().contains(command))
        .limit(MOST_COMMANDS)
        .forEach(command -> draft.add(Section.TOOLS, command));
    if (draft.has(Section.STEPS) && !ran.isEmpty() && draft.allText().contains("`")) {
      draft.intro.add(
          draft.chinese
              ? "命令来自一次实际操作，只含确定成功的那些。请调整名称和编号，并补上 … 处的文字。"
              : "The commands are from one run, and only those that surely worked. Adapt names and numbers, and write the text where … stands.");
    }
    if (reader.leftOut > 0) {
      draft.notes.add(
          "Offline only plain orders are kept, so this leaves out "
              + Texts.count(reader.leftOut, "message")
              + ", corrections too, which a --backend can read. Add any with --answer \"rules: TEXT\".");
    }
  }

  private void read(SessionTurn episode) {
    Turn turn = episode.turn();
    for (int i = 0; i < turn.prompts().size(); i++) {
      String prompt = turn.prompts().get(i);
      String request = turn.isRefusal(i) ? "" : request(prompt);
      sentences(prompt)
          .filter(STANDING.asMatchPredicate())
          .forEach(rule -> draft.add(Section.RULES, Texts.sentence(rule)));
      if (!request.isEmpty()) {
        steps.add(new Draft.Item(request));
      } else if (doubtsLastStep(prompt)) {
        last().detail.clear();
        quote(prompt);
      } else {
        boolean known =
            prompt.length() <= LONGEST_MESSAGE
                && sentences(prompt).allMatch(STANDING.asMatchPredicate());
        leftOut += known ? 0 : 1;
        continue;
      }
      if (turn.prompts().size() == 1
          && episode.wentWell()
          && episode.commands().size() <= MOST_COMMANDS) {
        episode.commands().forEach(command -> last().detail.add("- `" + command + "`"));
      }
    }
    if (!steps.isEmpty()) {
      episode.complaints().forEach(this::quote);
    }
  }

  /** Returns a message as a step, or empty text unless each of its sentences is a plain order. */
  private static String request(String message) {
    List<String> orders =
        sentences(message)
            .filter(STANDING.asMatchPredicate().negate())
            .map(Instructions::order)
            .map(order -> order.replaceFirst(",? please$", ""))
            .toList();
    return orders.stream().allMatch(SessionReader::isOrder)
        ? String.join(" ", orders.stream().map(Texts::sentence).toList())
        : "";
  }

  private static boolean isOrder(String text) {
    return Instructions.isOrder(text) && !CONVERSATIONAL.matcher(text).find();
  }

  /** A long message holds a plan, a log or a discussion, of which no sentence can be trusted. */
  private static Stream<String> sentences(String message) {
    return (message.length() > LONGEST_MESSAGE ? "" : message)
        .lines()
        .map(line -> line.replaceFirst("^\\s*(?:[-*]|\\d{1,2}[.)]) ", ""))
        .flatMap(line -> Texts.sentences(Texts.without(ASSENT, line)).stream());
  }

  /** A remark on a program that the last step used makes that step's commands unsure. */
  private boolean doubtsLastStep(String message) {
    List<String> used = steps.isEmpty() ? List.of() : List.of(last().whole().split("\\W+", -1));
    return message.length() <= LONGEST_MESSAGE / 3
        && !message.matches("(?s).*[?？].*")
        && Stream.of(message.split("\\W+", -1))
            .anyMatch(word -> WordLists.TOOLS.contains(word) && used.contains(word));
  }

  private void quote(String words) {
    String said = Sentences.line(words, LONGEST_MESSAGE);
    last().detail.add((draft.chinese ? "- 用户补充：" : "- The user added: ") + said);
  }

  private Draft.Item last() {
    return steps.get(steps.size() - 1);
  }

  private void addSteps() {
    // A bare "commit" is all that is left of work that was asked for in some other way.
    boolean trivial = steps.stream().allMatch(step -> Keywords.of(step.whole()).size() < 2);
    List<Draft.Item> cut =
        steps.subList(trivial ? 0 : Math.min(steps.size(), MOST_STEPS), steps.size());
    leftOut += cut.size();
    cut.clear();
    List<String> versions =
        steps.stream()
            .flatMap(step -> VERSION.matcher(step.text).results().map(MatchResult::group))
            .distinct()
            .toList();
    for (Draft.Item step : steps) {
      if (versions.size() == 1) { // That day's version is an input of the next run.
        step.text = step.text.replace(versions.get(0), "{version}");
        step.detail.replaceAll(line -> line.replace(versions.get(0), "{version}"));
        draft.add(
            Section.INPUTS,
            (draft.chinese ? "`{version}`，例如 " : "`{version}`, such as ") + versions.get(0));
      }
      if (draft.items(Section.STEPS).stream()
          .noneMatch(each -> each.whole().equals(step.whole()))) {
        draft.add(Section.STEPS, step.text).detail.addAll(step.detail);
      }
    }
  }
}
