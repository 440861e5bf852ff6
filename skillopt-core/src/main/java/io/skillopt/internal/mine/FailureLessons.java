package io.skillopt.internal.mine;

import io.skillopt.api.source.Step;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Mentions;
import io.skillopt.internal.documents.Wording;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.harvest.Complaint;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Shell;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes lessons of the wrong calls that an agent keeps making, and of those that its instructions
 * lead it into. It asks no model.
 */
public final class FailureLessons {
  private static final int SESSIONS = 3;
  private static final int RECENT_SESSIONS = 30;
  private static final int VARIANTS = 2;

  private static final Pattern EXPECTS_IT = Pattern.compile("(?i)\\b(?:fails?|creates?)\\b");
  private static final Map<String, String> SHELL_ADVICE =
      Map.of(
          "no matches found",
              "quote any pattern or URL that the shell should not expand, and use `find` where a glob may match nothing",
          "event not found", "put text with `!` in single quotes",
          "read-only variable",
              "do not name a variable `status` or after another of the shell's own");

  private final Workspace workspace;
  private final Documents live;
  private final List<SessionSteps> sessions;

  /** Takes the sessions oldest first. */
  public FailureLessons(Workspace workspace, Documents live, List<SessionSteps> sessions) {
    this.workspace = workspace;
    this.live = live;
    this.sessions = sessions;
  }

  /**
   * Brings the book in line with the steps, and returns the ids of the lessons that are new or have
   * failed again.
   */
  public Set<String> update(LessonBook book) {
    Map<String, List<Mistake>> groups = new LinkedHashMap<>();
    for (SessionSteps session : sessions) {
      for (Mistake mistake : Mistake.in(session)) {
        groups.computeIfAbsent(mistake.key(), key -> new ArrayList<>()).add(mistake);
      }
    }
    Map<String, Lesson> found = new LinkedHashMap<>();
    groups.forEach(
        (key, group) ->
            lesson(Lesson.idForFailure(key), group)
                .ifPresent(lesson -> found.put(lesson.id(), lesson)));
    book.active().stream()
        .filter(lesson -> lesson.author() == Lesson.Author.STEPS && !found.containsKey(lesson.id()))
        .forEach(lesson -> book.put(lesson.with(Lesson.State.DISMISSED)));
    Set<String> news = new HashSet<>();
    for (Lesson lesson : found.values()) {
      if (book.find(lesson.id())
          .filter(known -> !known.lastSaid().isBefore(lesson.lastSaid()))
          .isEmpty()) {
        news.add(lesson.id());
      }
      book.put(lesson);
    }
    return news;
  }

  private Optional<Lesson> lesson(String id, List<Mistake> group) {
    Mistake last = group.get(group.size() - 1);
    boolean isPath = last.complaint().kind() == Complaint.Kind.FILE;
    if (isPath && !isMissing(last.subject())) {
      return Optional.empty();
    }
    Map<String, Quote> bySession = new LinkedHashMap<>();
    group.forEach(
        each ->
            bySession.put(
                each.session(),
                new Quote(
                    each.session(),
                    each.step().time(),
                    Sentences.line(each.step().subject(), SessionSteps.LONGEST_QUOTE),
                    each.complaint().words())));
    Function<String, Lesson> worded =
        rule ->
            Lesson.of(
                id,
                rule,
                Lesson.Basis.FAILURE,
                Lesson.Scope.of(Lesson.Reach.PROJECT),
                List.copyOf(bySession.values()),
                Lesson.Author.STEPS);
    List<Mistake> atRoot = group.stream().filter(Mistake::atRoot).toList();
    String fix = commonestFix(atRoot);
    Optional<Lesson> patch =
        atRoot.isEmpty()
            ? Optional.empty()
            : patch(
                atRoot.get(atRoot.size() - 1),
                isPath && fix.isEmpty() ? nearest(last) : fix,
                worded);
    if (patch.isEmpty() && (bySession.size() < SESSIONS || !isRecent(last))) {
      return Optional.empty();
    }
    boolean worksNow =
        sessions.stream()
            .flatMap(session -> session.steps().stream())
            .anyMatch(step -> step.time().isAfter(last.step().time()) && last.worksIn(step));
    return worksNow
        ? Optional.empty()
        : patch.or(() -> Optional.of(worded.apply(wording(group, commonestFix(group)))));
  }

  private String commonestFix(List<Mistake> group) {
    Stream<String> fixes =
        group.stream()
            .filter(
                each -> each.complaint().kind() != Complaint.Kind.FILE || !isMissing(each.fix()))
            .map(Mistake::fix);
    return commonest(fixes, 1).stream().findFirst().orElse("");
  }

  private boolean isRecent(Mistake last) {
    return sessions.stream()
        .skip(Math.max(0, sessions.size() - RECENT_SESSIONS))
        .anyMatch(session -> session.id().equals(last.session()));
  }

  /** Finds an item that names the wrong thing in backticks, and puts the right one in its place. */
  private Optional<Lesson> patch(Mistake mistake, String fix, Function<String, Lesson> worded) {
    boolean exact = !fix.isEmpty() && !fix.matches(".*(?:\\bN\\b|" + Shell.HIDDEN + ").*");
    for (Document document : exact ? live.all().toList() : List.<Document>of()) {
      NavigableMap<Integer, String> leads = new TreeMap<>();
      for (String item :
          Stream.concat(document.rules().stream(), document.handWrittenItems().stream()).toList()) {
        noteLead(item, leads);
        String patched =
            Mentions.CODE
                .matcher(item)
                .replaceAll(
                    code ->
                        Matcher.quoteReplacement(
                            "`" + corrected(code.group(1), mistake, fix) + "`"));
        if (!patched.equals(item)
            && !item.contains("`" + fix + "`")
            && !warns(item)
            && (mistake.complaint().kind() == Complaint.Kind.FILE
                || leads.values().stream().noneMatch(FailureLessons::warns))
            && workspace.redact(item).equals(item)) {
          return Optional.of(
              worded.apply(patched).with(new Lesson.Line(document.target().path(), item, true)));
        }
      }
    }
    return Optional.empty();
  }

  /** To patch a line that warns against the wrong call would ban the right one. */
  private static boolean warns(String text) {
    String prose = Mentions.CODE.matcher(text).replaceAll(" ");
    return Wording.negations(prose) > 0 || EXPECTS_IT.matcher(prose).find();
  }

  /** Keeps, by depth, the headings and the introduction that the next item stands under. */
  private static void noteLead(String item, NavigableMap<Integer, String> leads) {
    int hashes = item.length() - item.replaceFirst("^#+", "").length();
    if (hashes > 0 || item.matches(".*[:：]\\**")) {
      int depth = hashes > 0 ? hashes : Integer.MAX_VALUE;
      leads.tailMap(depth, true).clear();
      leads.put(depth, item.replaceAll("\\([^()]*\\)", ""));
    }
  }

  /** What follows the wrong name stays, unless it is the arguments of a program that goes. */
  private static String corrected(String code, Mistake mistake, String fix) {
    String wrong = Pattern.quote(mistake.wrong());
    boolean sameProgram = fix.split(" ", 2)[0].equals(mistake.wrong().split(" ", 2)[0]);
    String pattern =
        switch (mistake.complaint().kind()) {
          case FILE -> "(?<=^|^\\./| | \\./)" + wrong + "(?=/?(?: |$))";
          case PROGRAM -> "^" + wrong + "(?= |$)";
          case SUBCOMMAND, TARGET -> "^" + wrong + (sameProgram ? "(?= |$)" : "$");
          default -> "^" + wrong + "$";
        };
    return code.startsWith(fix + " ")
        ? code
        : code.replaceAll(pattern, Matcher.quoteReplacement(fix));
  }

  private boolean isMissing(String path) {
    return Mentions.resolve(workspace, path).filter(Files::notExists).isPresent();
  }

  /**
   * Returns the file beside a missing one that has its name in another spelling or, for a folder,
   * the one above if the agent worked there.
   */
  private String nearest(Mistake mistake) {
    String path = mistake.subject();
    String name = path.substring(path.lastIndexOf('/') + 1);
    String folder = path.substring(0, path.length() - name.length());
    List<String> beside = Mentions.namesIn(workspace, folder);
    String above = folder.replaceFirst("/$", "");
    boolean workedThere =
        !beside.isEmpty()
            && !name.contains(".")
            && mistake.step().kind() == Step.Kind.READ
            && sessions.stream()
                .flatMap(session -> session.steps().stream())
                .anyMatch(
                    step -> step.subject().equals(above) && step.outcome() == Step.Outcome.OK);
    return beside.stream()
        .filter(other -> Mentions.spelling(other).equals(Mentions.spelling(name)))
        .findFirst()
        .map(other -> folder + other)
        .orElse(workedThere ? above : "");
  }

  private static String wording(List<Mistake> group, String fix) {
    Mistake last = group.get(group.size() - 1);
    String name = "`" + last.subject() + "`";
    String problem =
        switch (last.complaint().kind()) {
          case SHELL ->
              "The shell here stops a command with "
                  + name
                  + ": "
                  + SHELL_ADVICE.getOrDefault(
                      last.subject(), "keep to plain syntax, and quote special characters");
          case SKILL -> "There is no " + name + " skill; do that work directly";
          case FILE -> name + " does not exist";
          case PROGRAM -> name + " is not installed here";
          case SUBCOMMAND, TARGET -> "There is no " + name;
          case ROUTE -> "The route " + name + " answers 404";
          case MODULE ->
              "`" + last.wrong() + "` cannot find the module `" + last.complaint().name() + "`";
          case FLAG, ARGUMENTS ->
              "Do not run `"
                  + String.join("` or `", commonest(group.stream().map(Mistake::wrong), VARIANTS))
                  + "`, which fails here";
        };
    return problem + (fix.isEmpty() ? "." : "; `" + fix + "` works.");
  }

  private static List<String> commonest(Stream<String> texts, int most) {
    return texts
        .filter(text -> !text.isEmpty())
        .collect(Collectors.groupingBy(text -> text, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }
}
