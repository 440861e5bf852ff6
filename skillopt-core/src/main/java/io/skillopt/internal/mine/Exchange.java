package io.skillopt.internal.mine;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Task;
import io.skillopt.support.Hashes;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.TermSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A request in a session, with the answers and corrections that followed it. */
final class Exchange {
  private static final int LONGEST_INTENT = 4000;
  private static final int LONGEST_ANSWER = 800;
  private static final int EARLIER_REQUEST = 400;
  private static final int EARLIER_ANSWER = 400;
  private static final double RESTATED = 0.6;

  /** An earlier turn that corrected nothing. */
  record Earlier(String request, String answer) {}

  final int turn;
  final Instant time;
  final List<Correction> corrections = new ArrayList<>();
  final Set<String> tools = new LinkedHashSet<>();
  private final String opening;
  private final List<Earlier> before;
  String request;
  String answer = "";
  PastRequest.Outcome outcome = PastRequest.Outcome.UNKNOWN;

  int lastTurn;

  /** Whether it has feedback, which can be recorded long after its turn was first read. */
  boolean rated;

  Exchange(int turn, Instant time, String request, List<Earlier> before) {
    this.turn = turn;
    this.time = time;
    this.request = Sentences.cut(request, LONGEST_INTENT);
    this.before = List.copyOf(before);
    opening = this.request;
    lastTurn = turn;
  }

  /** Returns the task, in which nothing that the user said to correct it can be read. */
  Task task(SessionDigest session) {
    List<TermSet> gists = new ArrayList<>();
    for (Correction correction : corrections) {
      if (correction.kind() != Correction.Kind.ONE_OFF) {
        gists.add(TermSet.of(Gist.of(correction.instruction())));
      }
    }
    List<String> lines = new ArrayList<>();
    for (Earlier earlier : before) {
      lines.add(
          PastRequest.USER + Sentences.line(without(gists, earlier.request()), EARLIER_REQUEST));
      if (!earlier.answer().isBlank()) {
        lines.add("Agent: " + Sentences.line(without(gists, earlier.answer()), EARLIER_ANSWER));
      }
    }
    List<String> tags = new ArrayList<>();
    if (!tools.isEmpty()) {
      tags.add("tools:" + String.join("+", tools.stream().limit(4).toList()));
    }
    if (!session.branch().isEmpty()) {
      tags.add("branch:" + session.branch());
    }
    String intent = Sentences.cut(without(gists, request), LONGEST_INTENT);
    return new Task(
        "task_" + Hashes.sha256(session.id() + "::" + turn + "::" + opening).substring(0, 12),
        intent.isBlank() ? opening : intent,
        String.join("\n", lines),
        "",
        Sentences.cut(answer.strip(), LONGEST_ANSWER),
        Criterion.none(),
        tags,
        session.skills().size() == 1 ? session.skills().get(0) : "");
  }

  /** Drops what a later "I told you" repeats, since a replay that is shown it proves nothing. */
  private static String without(List<TermSet> gists, String text) {
    String rest = Sentences.cut(text, LONGEST_INTENT);
    for (TermSet gist : gists) {
      for (String sentence : Sentences.of(rest)) {
        if (restates(sentence, gist)) {
          rest = rest.replace(sentence, "");
          continue;
        }
        int comma = Math.max(sentence.lastIndexOf(", "), sentence.lastIndexOf('，'));
        if (comma > 0 && restates(sentence.substring(comma), gist)) {
          rest = rest.replace(sentence, sentence.substring(0, comma));
        }
      }
    }
    return rest.strip();
  }

  private static boolean restates(String text, TermSet gist) {
    TermSet said = TermSet.of(Gist.of(text));
    return said.cosine(gist) >= RESTATED && said.sharedWeight(gist) >= 0.75 * said.weight();
  }
}
