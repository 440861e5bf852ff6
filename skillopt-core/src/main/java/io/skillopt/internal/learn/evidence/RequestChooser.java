package io.skillopt.internal.learn.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.llm.Model;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import io.skillopt.support.text.Sentences;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Asks a model, in one call a night for all lessons, which requests each bears on. What it answers
 * is remembered with the request, and a failed call is asked again on a later night.
 */
public final class RequestChooser {
  private static final String TEMPLATE = "choose";
  private static final int MOST_LESSONS = 24;
  private static final int MOST_REQUESTS = 80;
  private static final int LESSON_CHARS = 300;
  private static final int REQUEST_CHARS = 200;
  private static final int ANSWER_CHARS = 100;

  private final Model model;
  private final Prompts prompts;
  private final int roomBytes;

  public RequestChooser(Model model, Prompts prompts, int contextTokens) {
    this.model = model;
    this.prompts = prompts;
    roomBytes = (int) Math.min(Integer.MAX_VALUE, 2L * contextTokens) - prompts.size(TEMPLATE);
  }

  /** Asks about the lessons that lack evidence and could get enough. */
  void ask(List<Demand> demands, LessonStudies studies) throws InterruptedException {
    List<Lesson> lessons = new ArrayList<>();
    List<List<PastRequest>> candidates = new ArrayList<>();
    StringBuilder shownLessons = new StringBuilder();
    for (Demand demand : demands) {
      int known = studies.known(demand.lesson());
      List<PastRequest> undecided = studies.undecided(demand.lesson());
      if (known < demand.heldOut()
          && known + undecided.size() >= demand.heldOut()
          && lessons.size() < MOST_LESSONS
          && bytes(shownLessons) < roomBytes / 3) {
        lessons.add(demand.lesson());
        candidates.add(undecided);
        shownLessons
            .append('L')
            .append(lessons.size())
            .append(": ")
            .append(Sentences.line(demand.lesson().rule(), LESSON_CHARS))
            .append('\n');
      }
    }
    List<PastRequest> requests = new ArrayList<>();
    StringBuilder shownRequests = new StringBuilder();
    for (PastRequest request : inTurn(candidates)) {
      String line =
          "%d. %s\n   Answer: %s\n"
              .formatted(
                  requests.size() + 1,
                  Sentences.line(request.task().intent(), REQUEST_CHARS),
                  Sentences.line(request.task().attempted(), ANSWER_CHARS));
      if (bytes(shownLessons) + bytes(shownRequests) + bytes(line) <= roomBytes) {
        requests.add(request);
        shownRequests.append(line);
      }
    }
    if (requests.isEmpty()) {
      return;
    }
    Request request =
        prompts
            .request(
                Request.MINE,
                TEMPLATE,
                Map.of(
                    "LESSONS",
                    shownLessons.toString().strip(),
                    "REQUESTS",
                    shownRequests.toString().strip()))
            .jsonObject()
            .build();
    Optional<Node> reply =
        model
            .ask("choose", request)
            .flatMap(answer -> ReplyJson.lastObject(answer.text()))
            .filter(
                object -> object.fields().keySet().stream().allMatch(key -> key.matches("L\\d+")));
    if (reply.isEmpty()) {
      model.forget(request);
    }
    for (int i = 0; i < lessons.size() && (reply.isPresent() || model.isHopeless(request)); i++) {
      String key = "L" + (i + 1);
      Set<String> picked =
          reply.stream()
              .flatMap(object -> ReplyJson.list(object, key).stream())
              .map(number -> String.valueOf(number.value()).strip())
              .collect(Collectors.toSet());
      for (int k = 0; k < requests.size(); k++) {
        if (candidates.get(i).contains(requests.get(k))) {
          requests.get(k).remember(lessons.get(i).id(), picked.contains(String.valueOf(k + 1)));
        }
      }
    }
  }

  /** Takes each lesson's likeliest request, then each one's next, and so on. */
  private static Set<PastRequest> inTurn(List<List<PastRequest>> candidates) {
    Set<PastRequest> taken = new LinkedHashSet<>();
    for (int rank = 0; rank < MOST_REQUESTS; rank++) {
      for (List<PastRequest> list : candidates) {
        if (rank < list.size() && taken.size() < MOST_REQUESTS) {
          taken.add(list.get(rank));
        }
      }
    }
    return taken;
  }

  private static int bytes(CharSequence text) {
    return text.toString().getBytes(UTF_8).length;
  }
}
