package io.skillopt.internal.mine;

import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Enters the lessons of a model's reply in the book. One with no true quote is dropped. */
final class LessonReply {
  private static final int LONGEST_RULE = 1500;
  private static final int LONGEST_NAME = 200;
  private static final int MOST_QUOTES = 30;
  private static final Pattern QUOTES = Pattern.compile("\"quotes\"\\s*:");
  private static final Pattern EMPTY_LIST = Pattern.compile("\\[\\s*]");

  private final MiningPrompt prompt;
  private final LessonBook book;
  private final boolean mayBePersonal;
  private final Instant now;

  /**
   * Reads the reply to one prompt.
   *
   * @param mayBePersonal false if the prompt held wishes from a project's config, which must not be
   *     able to send a rule to the user's own file
   */
  LessonReply(MiningPrompt prompt, LessonBook book, boolean mayBePersonal, Instant now) {
    this.now = now;
    this.prompt = prompt;
    this.book = book;
    this.mayBePersonal = mayBePersonal;
  }

  /** Returns a reply's lessons, which may be none, or nothing if it is not about lessons at all. */
  static Optional<List<Node>> parse(String reply) {
    List<Node> objects =
        ReplyJson.lastWith(reply, "lessons")
            .map(whole -> ReplyJson.list(whole, "lessons"))
            .orElseGet(() -> ReplyJson.objects(reply));
    List<Node> lessons =
        objects.stream()
            .filter(
                object ->
                    object.value() instanceof Map<?, ?> fields
                        && (fields.containsKey("quotes") || fields.containsKey("quote")))
            .toList();
    return lessons.isEmpty() && !(objects.isEmpty() && EMPTY_LIST.matcher(reply).find())
        ? Optional.empty()
        : Optional.of(lessons);
  }

  /** Returns whether a reply that gave so many lessons began more, in JSON that is broken. */
  static boolean isTorn(String reply, int lessons) {
    return ReplyJson.lastWith(reply, "lessons").isEmpty()
        && QUOTES.matcher(reply).results().count() > lessons;
  }

  /** Enters one lesson, and returns it if it is new or has a new quote. */
  Optional<Lesson> enter(Node object) {
    List<Quote> quotes = quotes(object);
    String rule = rule(object);
    Optional<Lesson> reversed = current(object, "replaces");
    Optional<Lesson> same =
        current(object, "same_as")
            .filter(known -> !reversed.equals(Optional.of(known)))
            .or(
                () ->
                    book.find(Lesson.idFor(rule))
                        .filter(known -> known.author() == Lesson.Author.MODEL));
    if (quotes.isEmpty() || rule.length() > LONGEST_RULE) {
      return Optional.empty();
    }
    Optional<Lesson> found =
        same.isPresent()
            ? saidAgain(same.get(), object, rule, quotes)
            : created(object, rule, quotes);
    Optional<Lesson> entered =
        found
            .map(lesson -> withLine(lesson, object))
            .map(lesson -> reversed.map(old -> replacing(old, lesson)).orElse(lesson));
    entered.ifPresent(book::put);
    return entered.filter(Lesson::isActive);
  }

  /** Returns whether a lesson would be dropped because none of its quotes is true. */
  boolean isUnfounded(Node object) {
    return quotes(object).isEmpty();
  }

  /** A rule that comes as a list is a procedure's steps. */
  private static String rule(Node object) {
    List<Node> steps = ReplyJson.list(object, "rule");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i).value() instanceof String step) {
        text.append(
            steps.size() == 1 ? step : " " + (i + 1) + ". " + step.replaceFirst("^\\d+[.)] ", ""));
      }
    }
    return RuleText.oneLine(text.toString());
  }

  /** The book may have moved on since the prompt was written, earlier in this same reply. */
  private Optional<Lesson> current(Node object, String key) {
    return prompt
        .lesson(ReplyJson.text(object, key))
        .map(shown -> book.find(shown.id()).orElse(shown));
  }

  private Optional<Lesson> created(Node object, String rule, List<Quote> quotes) {
    Lesson lesson =
        Lesson.of(
            idFor(rule, quotes), rule, basis(object), scope(object), quotes, Lesson.Author.MODEL);
    return rule.isEmpty() || (lesson.basis() == Lesson.Basis.REPEATED && lesson.sessions() < 2)
        ? Optional.empty()
        : Optional.of(lesson);
  }

  /**
   * A lesson takes over the id, and so the rules, of the cue miner's lesson from the same words.
   */
  private String idFor(String rule, List<Quote> quotes) {
    return book.all().stream()
        .filter(
            lesson ->
                lesson.author() == Lesson.Author.CUES
                    && lesson.quotes().stream()
                        .anyMatch(own -> quotes.stream().anyMatch(own::isOfSameTurn)))
        .map(Lesson::id)
        .findFirst()
        .orElse(Lesson.idFor(rule));
  }

  private Optional<Lesson> saidAgain(Lesson known, Node object, String rule, List<Quote> quotes) {
    Lesson lesson = known.quoting(quotes);
    if (lesson.quotes().equals(known.quotes())) {
      return Optional.empty();
    }
    boolean fromAnotherProject = known.quotes().isEmpty();
    Lesson.Reach reach = scope(object).reach();
    boolean everywhere =
        fromAnotherProject
            || (reach == Lesson.Reach.USER && known.scope().reach() != Lesson.Reach.WORKFLOW);
    boolean wholeProject =
        known.scope().reach() == Lesson.Reach.FOLDER
            && reach != Lesson.Reach.FOLDER
            && !rule.isEmpty()
            && object.get("scope").isPresent();
    if (everywhere && mayBePersonal) {
      lesson = lesson.with(Lesson.Scope.of(Lesson.Reach.USER));
    } else if (fromAnotherProject || wholeProject) {
      lesson = lesson.with(Lesson.Scope.of(Lesson.Reach.PROJECT));
    }
    if (!rule.isEmpty()
        && !fromAnotherProject
        && !Patch.ruleId(rule).equals(Patch.ruleId(known.rule()))) {
      lesson = lesson.reworded(rule, lesson.quotes());
    }
    if (ReplyJson.text(object, "basis").equalsIgnoreCase("said")) {
      lesson = lesson.with(Lesson.Basis.SAID);
    }
    return Optional.of(!wasSaidAfter(known, quotes) ? lesson.with(Lesson.State.ACTIVE) : lesson);
  }

  /**
   * Sessions are not always read in order, so whichever was said last stands. Another project's
   * lesson gives way only if both wishes hold everywhere.
   */
  private Lesson replacing(Lesson old, Lesson lesson) {
    boolean elsewhere = old.quotes().isEmpty();
    boolean everywhere =
        mayBePersonal
            && old.scope().reach() == Lesson.Reach.USER
            && switch (lesson.scope().reach()) {
              case USER, GENERAL -> true;
              case PROJECT -> !elsewhere;
              case FOLDER, WORKFLOW -> false;
            };
    if (old.id().equals(lesson.id()) || (elsewhere && !everywhere)) {
      return lesson;
    }
    if (wasSaidAfter(old, lesson.quotes())) {
      return lesson.with(Lesson.State.REPLACED);
    }
    book.put(old.with(Lesson.State.REPLACED));
    return (everywhere ? lesson.with(old.scope()) : lesson).replacing(old.id());
  }

  /** A time that has not come yet is from a wrong clock, and settles nothing. */
  private boolean wasSaidAfter(Lesson lesson, List<Quote> quotes) {
    return lesson.quotes().stream()
        .map(Quote::time)
        .anyMatch(
            time -> !time.isAfter(now) && quotes.stream().allMatch(it -> time.isAfter(it.time())));
  }

  private Lesson withLine(Lesson lesson, Node object) {
    Optional<Background.Item> opposite = prompt.item(ReplyJson.text(object, "contradicts"));
    return opposite
        .or(() -> prompt.item(ReplyJson.text(object, "written")))
        .map(item -> lesson.with(new Lesson.Line(item.file(), item.text(), opposite.isPresent())))
        .orElse(lesson);
  }

  private static Lesson.Basis basis(Node object) {
    return ReplyJson.text(object, "basis").equalsIgnoreCase("repeated")
        ? Lesson.Basis.REPEATED
        : Lesson.Basis.SAID;
  }

  private Lesson.Scope scope(Node object) {
    return switch (ReplyJson.text(object, "scope").toLowerCase(Locale.ROOT)) {
      case "personal" -> Lesson.Scope.of(mayBePersonal ? Lesson.Reach.USER : Lesson.Reach.GENERAL);
      case "general" -> Lesson.Scope.of(Lesson.Reach.GENERAL);
      case "folder" ->
          new Lesson.Scope(
              Lesson.Reach.FOLDER, name(object, "folder").replaceFirst("/+\\**$", ""), "");
      case "workflow" ->
          new Lesson.Scope(
              Lesson.Reach.WORKFLOW, skillName(name(object, "name")), name(object, "when"));
      default -> Lesson.Scope.of(Lesson.Reach.PROJECT);
    };
  }

  /** What is left of a name in another script would not say the job. */
  private static String skillName(String name) {
    return name.matches("[\\p{IsLatin}\\P{L}]*") ? Terms.slug(name) : "";
  }

  private static String name(Node object, String key) {
    return Sentences.line(ReplyJson.text(object, key), LONGEST_NAME);
  }

  /** A quote that names its message must be in that one. Any other may be in any. */
  private List<Quote> quotes(Node object) {
    List<Quote> quotes = new ArrayList<>();
    for (Node quote :
        Stream.concat(
                ReplyJson.list(object, "quotes").stream(), ReplyJson.list(object, "quote").stream())
            .limit(MOST_QUOTES)
            .toList()) {
      boolean bare = !(quote.value() instanceof Map);
      String number = bare ? "" : ReplyJson.text(quote, "message");
      String text =
          bare
              ? String.valueOf(quote.value())
              : ReplyJson.text(quote, quote.get("text").isPresent() ? "text" : "quote");
      (number.isEmpty() ? prompt.messages().stream() : prompt.message(number).stream())
          .flatMap(message -> message.quote(text).stream())
          .findFirst()
          .ifPresent(quotes::add);
    }
    return quotes;
  }
}
