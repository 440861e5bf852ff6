package io.skillopt.internal.mine;

import io.skillopt.api.source.Step;
import io.skillopt.internal.documents.Mentions;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.harvest.Complaint;
import io.skillopt.internal.harvest.Complaint.Kind;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One call that was itself wrong, with the similar call that then worked.
 *
 * @param words the command that failed, or none if the step is no command
 * @param subject the command, path or route that it has in common with others of its kind
 * @param wrong the part of the call that the error names
 * @param fix the same part of the call that worked, or empty text
 * @param atRoot whether it was made at the project's root, of which the instructions speak
 */
record Mistake(
    String session,
    Step step,
    Complaint complaint,
    List<String> words,
    String subject,
    String wrong,
    String fix,
    boolean atRoot) {
  private static final int STEPS_TO_A_FIX = 8;
  private static final int HEAD_WORDS = 3;

  /** What is missing in another folder may well be there at the root. */
  private static final Set<Kind> OF_A_FOLDER =
      Set.of(Kind.FILE, Kind.TARGET, Kind.MODULE, Kind.SUBCOMMAND);

  /** A word that may be a sub-command, and is no hash. */
  private static final Pattern PLAIN_WORD = Pattern.compile("(?![\\da-f]{7,}$)[a-z][a-z\\d:_-]*");

  /**
   * Returns a session's mistakes. Wrong guesses on the way from one to its fix are left out, since
   * mending the first ends them too.
   */
  static List<Mistake> in(SessionSteps session) {
    List<Mistake> mistakes = new ArrayList<>();
    String sought = "";
    for (int i = 0; i < session.steps().size(); i++) {
      Step step = session.steps().get(i);
      Mistake mistake = at(session, i).orElse(null);
      if (mistake != null && (sought.isEmpty() || !mistake.fix().equals(sought))) {
        mistakes.add(mistake);
        sought = mistake.fix();
      } else if (step.outcome() == Step.Outcome.OK && step.subject().contains(sought)) {
        sought = "";
      }
    }
    return mistakes;
  }

  /**
   * Returns the mistake that a session made in one of its steps, if it made one. A call whose
   * failure was provided for is none, nor is one that worked later in the session.
   */
  private static Optional<Mistake> at(SessionSteps session, int index) {
    Step step = session.steps().get(index);
    Complaint complaint =
        step.outcome() == Step.Outcome.FAILED ? Complaint.in(step.output()).orElse(null) : null;
    if (complaint == null) {
      return Optional.empty();
    }
    Kind kind = complaint.kind();
    if (kind == Kind.SKILL || kind == Kind.SHELL) {
      String subject = kind == Kind.SKILL ? complaint.name() : complaint.words();
      return Optional.of(
          new Mistake(session.id(), step, complaint, List.of(), subject, subject, "", true));
    }
    List<Step> steps = session.steps();
    List<Run> line = Run.in(steps, index);
    List<List<String>> commands = line.stream().map(Run::words).toList();
    List<String> words = complaint.culprit(commands).orElse(List.of());
    int at = commands.indexOf(words);
    if (at < 0 && (kind != Kind.FILE || step.kind() == Step.Kind.COMMAND)) {
      return Optional.empty();
    }
    boolean atRoot = at < 0 || line.get(at).atRoot();
    if ((!atRoot && (OF_A_FOLDER.contains(kind) || words.get(0).contains("/")))
        || (at >= 0 && Command.mayFail(Shell.parse(step.subject()), at))) {
      return Optional.empty();
    }
    List<Integer> later =
        IntStream.range(index + 1, steps.size())
            .filter(
                i ->
                    steps.get(i).outcome() == Step.Outcome.OK
                        && steps.get(i).kind() != Step.Kind.OTHER)
            .limit(STEPS_TO_A_FIX)
            .boxed()
            .toList();
    Stream<List<String>> runs =
        later.stream()
            .flatMap(i -> Run.in(steps, i).stream())
            .filter(run -> run.atRoot() == atRoot && !Command.isRehearsal(run.words()))
            .map(Run::words);
    return Optional.of(
            kind == Kind.FILE
                ? ofPath(session.id(), step, complaint, words, runs, later.stream().map(steps::get))
                : ofCommand(session.id(), step, complaint, words, runs, atRoot))
        .filter(mistake -> !mistake.subject().isEmpty())
        .filter(mistake -> session.steps().stream().skip(index + 1L).noneMatch(mistake::worksIn));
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
    if (other.kind() != Step.Kind.COMMAND) {
      return switch (complaint.kind()) {
        case FILE, SKILL -> other.subject().equals(subject);
        case MODULE ->
            other.kind() == Step.Kind.EDIT
                && ("/" + other.subject().replace('.', '/'))
                    .contains("/" + complaint.name().replace('.', '/') + "/");
        default -> false;
      };
    }
    if (words.isEmpty() || !other.subject().contains(Shell.program(words))) {
      return false;
    }
    List<Command> line = Shell.parse(other.subject());
    return IntStream.range(0, line.size())
        .anyMatch(i -> repeats(line.get(i).words()) && !Command.mayFail(line, i));
  }

  /** Returns whether another command does the very thing that the error named. */
  private boolean repeats(List<String> other) {
    int at = complaint.position(other);
    return switch (complaint.kind()) {
      case PROGRAM, SUBCOMMAND, TARGET ->
          at >= 0 && Shell.line(other.subList(0, at + 1)).equals(subject);
      case FLAG ->
          at >= 0
              && head(other).equals(subject)
              && other.subList(0, at).contains("--")
                  == words.subList(0, complaint.position(words)).contains("--");
      case ROUTE ->
          at >= 0 && other.get(0).equals(words.get(0)) && general(other.get(at)).equals(subject);
      default -> other.equals(words);
    };
  }

  private static Mistake ofCommand(
      String session,
      Step step,
      Complaint complaint,
      List<String> words,
      Stream<List<String>> runs,
      boolean atRoot) {
    int at = complaint.position(words);
    String head = head(words);
    String subject =
        switch (complaint.kind()) {
          case PROGRAM, SUBCOMMAND, TARGET -> Shell.line(words.subList(0, at + 1));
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
    Stream<List<String>> others = runs.filter(other -> !other.equals(words));
    Comparator<List<String>> likest =
        Comparator.comparingLong(
            other -> pieces(words).stream().filter(pieces(other)::contains).count());
    Optional<String> fix =
        switch (complaint.kind()) {
          case PROGRAM, SUBCOMMAND, TARGET ->
              only(
                  others.flatMap(other -> Renaming.of(words, at, other).stream()).map(Shell::line));
          case MODULE ->
              only(
                  others
                      .filter(other -> Renaming.endsWith(other, words.subList(1, words.size())))
                      .filter(other -> Renaming.of(words, 0, other).isPresent())
                      .map(Mistake::shape));
          case ROUTE ->
              others
                  .filter(
                      other -> other.get(0).equals(words.get(0)) && complaint.position(other) >= 0)
                  .max(likest)
                  .map(other -> general(other.get(complaint.position(other))));
          default ->
              others
                  .filter(other -> (head(other) + " ").startsWith(head + " "))
                  .max(likest)
                  .map(Mistake::shape);
        };
    return new Mistake(
        session,
        step,
        complaint,
        words,
        subject,
        wrong,
        fix.filter(it -> !it.equals(wrong)).orElse(""),
        atRoot);
  }

  private static Mistake ofPath(
      String session,
      Step step,
      Complaint complaint,
      List<String> words,
      Stream<List<String>> runs,
      Stream<Step> later) {
    String path = bare(words.isEmpty() ? step.subject() : complaint.name());
    int at = complaint.position(words);
    Stream<String> instead =
        at == 0 || (at == 1 && Renaming.isRunner(words))
            ? runs.flatMap(other -> Renaming.of(words, at, other).stream())
                .filter(right -> right.size() == at + 1)
                .map(right -> bare(right.get(at)))
            : later
                .filter(other -> other.kind() == Step.Kind.READ || other.kind() == Step.Kind.EDIT)
                .map(Step::subject)
                .filter(other -> isMoved(path, other));
    return new Mistake(session, step, complaint, words, path, path, only(instead).orElse(""), true);
  }

  /** Returns whether a file has another's name in another folder, or another ending in the same. */
  private static boolean isMoved(String path, String other) {
    String ending = "(?<=[^/])\\.[a-z]{1,4}$";
    String name = path.substring(path.lastIndexOf('/') + 1);
    return ("/" + other).endsWith("/" + name)
        || Mentions.spelling(other).equals(Mentions.spelling(path))
        || (!name.startsWith(".")
            && other.replaceFirst(ending, "").equals(path.replaceFirst(ending, "")));
  }

  private static String bare(String path) {
    return path.replaceAll("^\\./|/$", "");
  }

  /** Two different fixes are none. */
  private static Optional<String> only(Stream<String> fixes) {
    return Optional.of(fixes.distinct().toList())
        .filter(all -> all.size() == 1)
        .map(all -> all.get(0));
  }

  private static List<String> pieces(List<String> words) {
    return List.of(String.join("/", words).split("/", -1));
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
