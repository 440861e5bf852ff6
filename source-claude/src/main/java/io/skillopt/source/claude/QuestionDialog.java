package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Questions that the agent asked in a dialog. The result lists {@code "question"="answer"} with
 * nothing escaped, and an answer is typed unless it is one of the agent's own option labels.
 */
final class QuestionDialog {
  static final String TOOL = "AskUserQuestion";

  /** How the result of an answered dialog starts. */
  static final List<String> OPENINGS =
      List.of(
          "User has answered your questions: ",
          "Your questions have been answered: ",
          "The user answered: ");

  private static final Pattern ANSWER_START =
      Pattern.compile("\"=(?:\"|(?=\\(no option selected\\)))");
  private static final Pattern CLOSING =
      Pattern.compile("\\.\\s(?:You can now continue with|Read the answers carefully)");
  private static final Pattern ANSWER_END =
      Pattern.compile("\"(?= selected preview:| (?:user )?notes: |\\.?$)");
  private static final Pattern NOTES = Pattern.compile(" (?:user )?notes: ");
  private static final String NEXT = ", \"";

  /** The agent is told to keep a label to five words, and sometimes takes one more. */
  private static final int MOST_WORDS_IN_A_LABEL = 6;

  private final List<String> questions = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();

  /** Takes the arguments of the call. */
  QuestionDialog(JsonValue input) {
    for (JsonValue question : input.get("questions").items()) {
      questions.add(question.get("question").text());
      for (JsonValue option : question.get("options").items()) {
        labels.add(option.get("label").text().strip());
      }
    }
    labels.sort(Comparator.comparingInt(String::length).reversed());
  }

  /** Returns the free answers and the notes in the call's result. */
  List<String> typedIn(String result) {
    String[] pieces = ANSWER_START.split(CLOSING.split(result, 2)[0], -1);
    Set<String> typed = new LinkedHashSet<>();
    for (int i = 1; i < pieces.length; i++) {
      String piece = i + 1 < pieces.length ? beforeNextQuestion(pieces[i]) : pieces[i];
      Matcher end = ANSWER_END.matcher(piece);
      boolean answered = !piece.startsWith("(no option selected)");
      int answerEnd = !answered ? 0 : end.find() ? end.start() : piece.length();
      typed.add(withoutLabels(piece.substring(0, answerEnd).strip()));
      Matcher notes = NOTES.matcher(piece);
      if (notes.find(answerEnd)) {
        typed.add(piece.substring(notes.end()).strip());
      }
    }
    typed.remove("");
    return List.copyOf(typed);
  }

  private String beforeNextQuestion(String piece) {
    for (String question : questions) {
      if (piece.endsWith(NEXT + question)) {
        return piece.substring(0, piece.length() - NEXT.length() - question.length());
      }
    }
    int afterAnswer = piece.indexOf('"' + NEXT);
    return piece.substring(
        0, afterAnswer >= 0 ? afterAnswer + 1 : Math.max(0, piece.lastIndexOf(NEXT)));
  }

  /** Where several options may be chosen, their labels and any typed text are joined by commas. */
  private String withoutLabels(String answer) {
    if (labels.isEmpty()) {
      return couldBeLabels(answer) ? "" : answer;
    }
    String rest = ", " + answer + ", ";
    for (String label : labels) {
      rest = rest.replace(", " + label + ", ", ", ");
    }
    return rest.length() <= 4 ? "" : rest.substring(2, rest.length() - 2);
  }

  /** Only length can tell when the transcript has lost the options. */
  private static boolean couldBeLabels(String answer) {
    return answer.endsWith("(Recommended)")
        || Stream.of(answer.split(", ", -1))
            .allMatch(part -> part.split("\\s+", -1).length <= MOST_WORDS_IN_A_LABEL);
  }
}
