package io.skillopt.skills;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What is sure in one message of a session without a model. A long message holds a plan, a log or a
 * discussion, of which no sentence can be trusted.
 *
 * @param rules its sentences that say "always" or "never"
 * @param rest its other sentences, but for thanks
 */
record UserMessage(List<String> rules, List<String> rest, boolean isShort) {
  static final int LONGEST = 300;

  private static final Pattern ASSENT =
      Texts.pattern(
          "(?:(?:ok(?:ay)?|yes|yeah|good|great|perfect|nice|cool|alright|thanks|thx|thank you)(?:[,.! -]+|$)){1,3}",
          "(?:(?:好的?|很好|不错|可以|谢谢)(?:[，,。！]|$)){1,3}");
  private static final Pattern STANDING =
      Texts.pattern(
          "(?:(?:always|never(?! mind)|from now on,?) \\S+|(?:don'?t|do not) .+, always) .+[^?]",
          "(?:以后|永远|始终|每次都|一律).{3,}[^？]");

  /** Orders that steer the conversation, or mean nothing outside it, and questions. */
  private static final Pattern CONVERSATIONAL =
      Texts.pattern(
          "^(?:go|get|try|retry|keep|leave|stop|wait|use|say|tell|explain|show|let|look|do (?!the |an? ))\\b|\\b(?:continue|skill|that|those|these|both|again|instead|option|one|you|I)\\b|, (?:we|it|let's)\\b| (?:#\\d+|\\d{1,2})(?!\\S*\\w)|://",
          "^(?:继续|重试|停|等|用|改成|换成)|那个|这样");

  static UserMessage of(String text) {
    boolean isShort = text.length() <= LONGEST;
    List<String> sentences =
        (isShort ? text : "")
            .lines()
            .map(line -> line.replaceFirst("^\\s*(?:[-*]|\\d{1,2}[.)]) ", ""))
            .flatMap(line -> Texts.sentences(Texts.without(ASSENT, line)).stream())
            .toList();
    return new UserMessage(
        sentences.stream().filter(STANDING.asMatchPredicate()).toList(),
        sentences.stream().filter(STANDING.asMatchPredicate().negate()).toList(),
        isShort);
  }

  /** Returns whether it says nothing but its rules. */
  boolean isOnlyRules() {
    return isShort && rest.isEmpty();
  }

  /** Returns whether it asks something. "Can you …?" is an order. */
  boolean isQuestion() {
    return rest.stream()
        .anyMatch(each -> each.matches("(?i)(?!(?:can|could|would) (?:you|we) ).*[?？]"));
  }

  /** Returns whether each of its sentences is a plain order. */
  boolean isOrder() {
    return !rest.isEmpty()
        && !isQuestion()
        && orders().stream()
            .allMatch(each -> Instructions.isOrder(each) && !CONVERSATIONAL.matcher(each).find());
  }

  /** Returns it as a step, without its rules. */
  String asStep() {
    return String.join(" ", orders().stream().map(Texts::sentence).toList());
  }

  private List<String> orders() {
    return rest.stream()
        .map(Instructions::withoutLead)
        .map(order -> order.replaceFirst(",? (?:please|pls)$", ""))
        .toList();
  }
}
