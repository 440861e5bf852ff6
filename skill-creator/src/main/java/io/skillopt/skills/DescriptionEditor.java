package io.skillopt.skills;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Extends and reorders a description without losing any of its words. */
final class DescriptionEditor {
  record Proposal(String description, List<String> reasons) {
    Proposal with(List<String> moreReasons) {
      return new Proposal(
          description, Stream.concat(reasons.stream(), moreReasons.stream()).toList());
    }
  }

  static final int MAX_CHARS = 1024;

  private static final int MAX_EXAMPLE = 200;
  private static final Pattern COURTESY =
      Texts.pattern(
          "(?:(?:hey|hi|please|can you|could you|would you|help me(?: to)?|i(?:'d| would)? (?:want|need|like)(?: you)? to|use (?:it |this )?(?:when|for|to)),? |请(?!求)|麻烦|帮我|帮忙|能不能|我想要?){0,6}");
  private static final Pattern SAYS_WHEN =
      Texts.pattern(
          "\\b(?:use|used|triggers?|invoke)\\b.{0,30}\\b(?:when|whenever|for|on|if)\\b|时使用|触发|适用");
  private static final Pattern SAYS_WHEN_NOT =
      Texts.pattern("(?:do not|don't|not for|never|skip)\\b|不适用|不要|不用于");
  private static final Pattern CLAUSE_END = Pattern.compile("[,;:，；：、]| [—–] ");

  private DescriptionEditor() {}

  /** Returns the part of a description that invites use: what is shown, less any "not for". */
  static String inviting(String description, SkillHost host) {
    return Texts.sentences(host.shown(description)).stream()
        .filter(sentence -> !SAYS_WHEN_NOT.matcher(sentence).lookingAt())
        .collect(Collectors.joining(" "));
  }

  /** Adds the examples whose words the host's model does not see yet. */
  static Proposal extend(String original, List<String> examples, SkillHost host) {
    List<String> reasons = new ArrayList<>();
    List<String> sentences = new ArrayList<>(Texts.sentences(original));
    boolean chinese = Texts.isChinese(original);
    String ordered = arrange(sentences, "", host, chinese);
    List<String> added = new ArrayList<>();
    String best = ordered;
    // An addition can push out of sight words that covered an earlier example, hence two passes.
    for (String example : Stream.concat(examples.stream(), examples.stream()).toList()) {
      List<String> missing = Keywords.missing(example, inviting(best, host));
      String phrase = phrase(example);
      if (missing.isEmpty() || added.contains(phrase)) {
        continue;
      }
      List<String> more = Stream.concat(added.stream(), Stream.of(phrase)).toList();
      String longer = arrange(sentences, addition(more, chinese), host, chinese);
      if (phrase.length() <= MAX_EXAMPLE
          && (longer.length() <= MAX_CHARS || original.length() > MAX_CHARS)
          && Keywords.missing(String.join(" ", more), inviting(longer, host)).isEmpty()) {
        added.add(phrase);
        best = longer;
        String unseen = Texts.isChinese(example) ? "some of its words" : String.join(", ", missing);
        reasons.add("Added \"" + phrase + "\": the model was not shown " + unseen + ".");
      } else {
        reasons.add(
            "No room for \""
                + Texts.shorten(example, 60)
                + "\" within the limits; shorten it or the description.");
      }
    }
    if (added.isEmpty()
        && Keywords.coverage(String.join(" ", examples), inviting(best, host))
            <= Keywords.coverage(String.join(" ", examples), inviting(original, host))) {
      return new Proposal(
          original,
          reasons.isEmpty()
              ? List.of("The description already shows every term of the examples.")
              : reasons.stream().distinct().toList());
    }
    if (host.cuts(best)) {
      reasons.add(
          host.title
              + " shows only "
              + host.shownChars
              + " characters, so what says when to use the skill comes first.");
    }
    return new Proposal(best, reasons.stream().distinct().toList());
  }

  private static String phrase(String example) {
    return Texts.lowered(Texts.bare(Texts.without(COURTESY, example)))
        .replaceAll("[\"“”<>]|\\[REDACTED\\]|,? please$| for me$|[吗吧呢]$", "")
        .strip();
  }

  private static String addition(List<String> phrases, boolean chinese) {
    return chinese
        ? "也用于这类请求：“" + String.join("”“", phrases) + "”。"
        : "Use for requests like \"" + String.join("\", \"", phrases) + "\".";
  }

  /** Keeps the order while all is shown, and otherwise brings the occasions forward. */
  private static String arrange(
      List<String> sentences, String addition, SkillHost host, boolean chinese) {
    List<String> all = new ArrayList<>(sentences);
    all.add(addition);
    if (host.cuts(join(all, chinese))) {
      all.remove(all.size() - 1);
      all.subList(1, all.size())
          .sort(Comparator.comparing(sentence -> !SAYS_WHEN.matcher(sentence).find()));
      int at = 0;
      for (int used = addition.length() + 4;
          at < all.size() && used + all.get(at).length() < host.shownChars;
          at++) {
        used += all.get(at).length() + 2;
      }
      all.add(at, addition);
    }
    return join(all, chinese);
  }

  private static String join(List<String> sentences, boolean chinese) {
    return sentences.stream()
        .filter(sentence -> !sentence.isEmpty())
        .map(
            sentence ->
                sentence.matches(".*[.!?。！？][\"'”)]?")
                    ? sentence
                    : sentence + (chinese ? "。" : "."))
        .collect(Collectors.joining(" "))
        .replaceAll("(?<=[。！？]) ", "");
  }

  /** Appends to a rewrite each clause of the original whose terms it lost. */
  static String restore(String rewrite, String original) {
    List<String> lost = new ArrayList<>();
    for (String sentence : Texts.sentences(original)) {
      for (String clause :
          SAYS_WHEN_NOT.matcher(sentence).lookingAt()
              ? List.of(sentence)
              : Texts.split(sentence, CLAUSE_END)) {
        if (!Keywords.missing(clause, rewrite + " " + String.join(" ", lost)).isEmpty()) {
          lost.add(Texts.bare(clause));
        }
      }
    }
    boolean chinese = Texts.isChinese(original);
    return lost.isEmpty()
        ? rewrite
        : join(List.of(rewrite, Texts.sentence(String.join(chinese ? "，" : "; ", lost))), chinese);
  }
}
