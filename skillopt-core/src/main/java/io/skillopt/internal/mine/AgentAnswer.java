package io.skillopt.internal.mine;

import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.TermSet;
import io.skillopt.support.text.Terms;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the agent last said: an account of its work, and perhaps a question at the end. */
final class AgentAnswer {
  private static final int EDGE = 1000;
  private static final int CLOSING_SENTENCES = 2;

  /** Options laid side by side ask for a choice, with or without a question mark. */
  private static final Pattern ASKS =
      Pattern.compile(
          "[?？]$|(?i:\\b(?:options|alternatives)\\b.{0,200}\\bor\\b)", Pattern.MULTILINE);

  private final String text;
  private final String question;
  private @Nullable Set<String> work;

  AgentAnswer(String whole) {
    String end = whole.substring(Math.max(0, whole.length() - EDGE));
    text = whole.length() <= 2 * EDGE ? whole : whole.substring(0, EDGE) + "\n" + end;
    question =
        Stream.of("?", "？", "ptions", "lternatives").anyMatch(end::contains) ? questionIn(end) : "";
  }

  /** Returns the question that it ends with, or empty text. */
  String question() {
    return question;
  }

  /** Returns whether its account has one of these terms, or two if they are common ones. */
  boolean touches(Set<String> terms) {
    return terms.stream()
            .filter(work()::contains)
            .mapToInt(term -> TermSet.isCommon(term) ? 1 : 2)
            .sum()
        >= 2;
  }

  private Set<String> work() {
    if (work == null) {
      work = Terms.of(question.isEmpty() ? text : text.replace(question, ""));
    }
    return work;
  }

  /** Looks at the last sentences, passing over a list of options. */
  private static String questionIn(String end) {
    List<String> sentences = Sentences.of(end.replace("*", ""));
    int prose = 0;
    for (int i = sentences.size() - 1; i >= 0 && prose < CLOSING_SENTENCES; i--) {
      String sentence = sentences.get(i);
      if (ASKS.matcher(sentence).find()) {
        return sentence;
      }
      prose += sentence.startsWith("-") || Character.isDigit(sentence.charAt(0)) ? 0 : 1;
    }
    return "";
  }
}
