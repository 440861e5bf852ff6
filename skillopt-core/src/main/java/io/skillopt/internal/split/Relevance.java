package io.skillopt.internal.split;

import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Gist;
import io.skillopt.internal.text.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * How likely a lesson is to bear on a request, from words alone and before any score is known. The
 * judge can still say that it does not apply, so this errs towards yes. Three signs add up: the
 * request or its answer has the correction's words; the request is like a corrected one; the agent
 * did what it had done there. Work of the kind that the correction is about is enough by itself,
 * and naming a rival of the tool that the user asked for settles it.
 */
final class Relevance {
  static final double LIKELY = 0.33;
  static final double CERTAIN = 0.7;
  static final double UNRELATED = 0.2;

  private static final int EXAMPLES = 4;
  private static final double SIGN = 0.6;
  private static final double NEARLY = 0.99;

  private static final Bag MANNER =
      Bag.of(
          """
          answer reply respond concise brief verbose wordy chatty shorter emoji apologize
          apologise apology preamble fluff tone chinese english 简洁 简短 啰嗦 废话""");

  /** A request's terms, the terms that its answer brought, and both. */
  record Words(Bag request, Bag deed, Bag all) {
    static Words of(Task task) {
      Set<String> request = Terms.of(task.intent());
      Set<String> deed = Terms.of(task.attempted());
      deed.removeAll(request);
      Bag asked = Bag.of(request);
      request.addAll(deed);
      return new Words(asked, Bag.of(deed), Bag.of(request));
    }
  }

  private final Function<Entry, Words> words;
  private final List<Words> examples;
  private final Bag gist;
  private final Bag rivals;
  private final Bag topics;
  private final boolean manner;

  Relevance(Lesson lesson, Function<Entry, Words> words) {
    this.words = words;
    List<Lesson.Statement> first = lesson.on(entry -> true).stream().limit(EXAMPLES).toList();
    Set<String> terms = new HashSet<>();
    first.forEach(statement -> terms.addAll(Gist.of(statement.correction().instruction())));
    examples = first.stream().map(statement -> words.apply(statement.entry())).toList();
    gist = Bag.of(terms);
    rivals = Bag.of(Gist.rivals(terms));
    manner = gist.sharedWeight(MANNER) > 0;
    Set<String> work = Topics.of(terms);
    if (work.isEmpty() && rivals.size() == 0) {
      first.forEach(
          statement -> work.addAll(Topics.of(Terms.of(statement.entry().task().intent()))));
    }
    topics = Bag.of(work);
  }

  double to(Entry entry) {
    Words other = words.apply(entry);
    if (rivals.sharedWeight(other.all()) > 0) {
      return 1;
    }
    double likeness = 0;
    for (Words example : examples) {
      likeness =
          Math.max(
              likeness,
              example.request().cosine(other.request()) + example.deed().cosine(other.deed()));
    }
    double named = gist.sharedWeight(other.all());
    double score = SIGN * (Math.min(1, named / Math.min(1.5, gist.weight() + 0.1)) + likeness);
    // How the agent should write bears on every answer.
    boolean sameKind = manner || topics.sharedWeight(other.request()) > 0;
    return Math.min(NEARLY, sameKind ? LIKELY + score / 2 : score);
  }
}
