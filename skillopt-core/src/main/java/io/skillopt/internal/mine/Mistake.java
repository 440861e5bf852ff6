package io.skillopt.internal.mine;

import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.harvest.Complaint;
import io.skillopt.internal.harvest.Complaint.Kind;
import io.skillopt.support.Nearest;
import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One call that was itself wrong, with the similar call that then worked.
 *
 * @param subject the command, path or route that it has in common with others of its kind
 * @param wrong the part of the call that the error names
 * @param fix the same part of the call that worked, or empty text
 */
record Mistake(
    String session, Step step, Complaint complaint, String subject, String wrong, String fix) {
  private static final int STEPS_TO_A_FIX = 8;
  private static final int HEAD_WORDS = 3;
  private static final double SIMILAR = 0.3;
  private static final Pattern PLAIN_WORD = Pattern.compile("[a-z][a-z:_-]*");

  /** Returns the mistake that a session made in one of its steps, if it made one. */
  static Optional<Mistake> at(SessionSteps session, int index) {
    Step step = session.steps().get(index);
    Complaint complaint =
        step.outcome() == Step.Outcome.FAILED ? Complaint.in(step.output()).orElse(null) : null;
    if (complaint == null) {
      return Optional.empty();
    }
    List<Step> later =
        session.steps().stream()
            .skip(index + 1L)
            .filter(other -> other.outcome() == Step.Outcome.OK && other.kind() != Step.Kind.OTHER)
            .limit(STEPS_TO_A_FIX)
            .toList();
    Kind kind = complaint.kind();
    if (kind == Kind.SKILL || kind == Kind.SHELL) {
      String subject = kind == Kind.SKILL ? complaint.name() : complaint.words();
      return Optional.of(new Mistake(session.id(), step, complaint, subject, subject, ""));
    }
    if (kind == Kind.FILE) {
      String path =
          (step.kind() == Step.Kind.COMMAND ? complaint.name() : step.subject())
              .replaceAll("^\\./|/$", "");
      boolean movedFirst =
          Shell.commands(step.subject()).stream()
              .anyMatch(
                  words ->
                      words.get(0).equals("cd")
                          && !words.contains(".")
                          && !words.contains(complaint.name()));
      return path.isEmpty() || movedFirst
          ? Optional.empty()
          : Optional.of(
              new Mistake(session.id(), step, complaint, path, path, pathInstead(path, later)));
    }
    return complaint
        .culprit(commands(step))
        .map(words -> ofCommand(session.id(), step, complaint, words, later));
  }

  /** A flag and the arguments are two ways to call one command wrongly. */
  String key() {
    return (complaint.kind() == Kind.ARGUMENTS ? Kind.FLAG : complaint.kind()) + " " + subject;
  }

  /** Returns whether a step shows that the call can work after all. */
  boolean worksIn(Step other) {
    if (other.outcome() != Step.Outcome.OK) {
      return false;
    }
    return switch (complaint.kind()) {
      case FILE, SKILL -> other.subject().equals(subject);
      case PROGRAM, SUBCOMMAND, TARGET ->
          other.subject().equals(step.subject()) && !other.subject().contains(";");
      default -> false;
    };
  }

  private static Mistake ofCommand(
      String session, Step step, Complaint complaint, List<String> words, List<Step> later) {
    int at = complaint.position(words);
    String head = head(words);
    String subject =
        switch (complaint.kind()) {
          case PROGRAM -> complaint.name();
          case SUBCOMMAND, TARGET -> Shell.line(words.subList(0, at + 1));
          case ROUTE -> general(words.get(at));
          case MODULE -> Shell.program(words) + " " + complaint.name();
          default -> head;
        };
    String wrong =
        switch (complaint.kind()) {
          case FLAG -> head + " " + words.get(at);
          case ARGUMENTS, MODULE -> shape(words);
          default -> subject;
        };
    String fix =
        later.stream()
            .flatMap(other -> commands(other).stream())
            .filter(
                other ->
                    likeness(words, other) >= SIMILAR && !repeats(complaint, subject, words, other))
            .max(Comparator.comparingDouble(other -> likeness(pieces(words), pieces(other))))
            .map(
                other ->
                    complaint.kind() == Kind.ROUTE
                        ? general(other.get(Math.max(0, complaint.position(other))))
                        : shape(other))
            .orElse("");
    return new Mistake(session, step, complaint, subject, wrong, fix);
  }

  private static boolean repeats(
      Complaint complaint, String subject, List<String> failed, List<String> other) {
    int at = complaint.position(other);
    return switch (complaint.kind()) {
      case ROUTE -> at < 0 || general(other.get(at)).equals(subject);
      case ARGUMENTS, MODULE -> shape(other).equals(shape(failed));
      case FLAG -> at >= 0 || !Shell.program(other).equals(Shell.program(failed));
      default ->
          Shell.line(other).startsWith(subject)
              || (other.get(0).equals(failed.get(0))
                  && likeness(failed.subList(1, failed.size()), other) == 0);
    };
  }

  /** Returns the share of a command's words that another has, or has as part of a word. */
  private static double likeness(List<String> words, List<String> other) {
    return words.stream()
        .mapToDouble(
            word ->
                other.contains(word)
                    ? 1
                    : other.stream()
                            .anyMatch(
                                each ->
                                    Math.min(each.length(), word.length()) > 2
                                        && PLAIN_WORD.matcher(each).matches()
                                        && (each.contains(word) || word.contains(each)))
                        ? 0.8
                        : 0)
        .average()
        .orElse(0);
  }

  private static List<String> pieces(List<String> words) {
    return List.of(String.join("/", words).split("/", -1));
  }

  private static String pathInstead(String path, List<Step> later) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    String folder = path.substring(0, path.length() - name.length());
    List<String> used =
        later.stream()
            .filter(step -> step.kind() == Step.Kind.READ || step.kind() == Step.Kind.EDIT)
            .map(Step::subject)
            .filter(other -> !other.equals(path))
            .toList();
    return used.stream()
        .filter(
            other ->
                ("/" + other).endsWith("/" + name)
                    || (other.startsWith(folder)
                        && Nearest.of(name, List.of(other.substring(folder.length()))).isPresent()))
        .findFirst()
        .orElse("");
  }

  private static List<List<String>> commands(Step step) {
    return step.kind() == Step.Kind.COMMAND ? Shell.commands(step.subject()) : List.of();
  }

  /** Returns the program and its sub-commands. */
  private static String head(List<String> words) {
    return Stream.concat(
            Stream.of(Shell.program(words)),
            words.stream().skip(1).limit(HEAD_WORDS - 1).takeWhile(PLAIN_WORD.asMatchPredicate()))
        .collect(Collectors.joining(" "));
  }

  /** Returns a command without what belongs to the one occasion: paths, numbers and text. */
  private static String shape(List<String> words) {
    List<String> shape = new ArrayList<>(List.of(words.get(0)));
    for (String word : words.subList(1, words.size())) {
      String kept =
          PLAIN_WORD.matcher(word).matches() || word.matches("--?[a-zA-Z-]*")
              ? word
              : word.matches("\\d+") ? "N" : Shell.HIDDEN;
      if (!kept.equals(shape.get(shape.size() - 1))) {
        shape.add(kept);
      }
    }
    return String.join(" ", shape);
  }

  private static String general(String route) {
    return route.replaceFirst("\\?.*", "").replaceAll("(?<=/)\\d+(?=/|$)", "N");
  }
}
