package io.skillopt;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * A model for whole nights on recorded turns. The test says what it mines; it follows rules and
 * judges fairly.
 */
final class ScriptedModel implements Backend {
  final List<Request> requests = new CopyOnWriteArrayList<>();

  /** Answers a mining call. */
  Backend miner = request -> lessons();

  /** The word of the requests that every lesson bears on. */
  String bearsOn = "Install";

  static Reply lessons(Object... lessons) {
    return Reply.of(Json.compact(Map.of("lessons", List.of(lessons))));
  }

  /** Returns a lesson that quotes each message holding some words. Further keys come in pairs. */
  static Map<String, Object> lesson(Request request, String rule, String words, Object... more) {
    Map<String, Object> lesson =
        Json.object(
            "rule",
            rule,
            "quotes",
            request
                .part("CONVERSATION")
                .lines()
                .filter(line -> line.startsWith("[") && line.contains(words))
                .map(
                    line ->
                        Json.object(
                            "message",
                            Integer.parseInt(line.substring(1, line.indexOf(']'))),
                            "text",
                            words))
                .toList());
    lesson.putAll(Json.object(more));
    return lesson;
  }

  /** Returns the id under which a prompt lists a known lesson or an instruction, or empty text. */
  static String idOf(Request request, String part, String words) {
    return request
        .part(part)
        .lines()
        .filter(line -> line.contains(words))
        .map(line -> line.split("[ :]", 2)[0])
        .findFirst()
        .orElse("");
  }

  List<Request> mining() {
    return requests.stream().filter(request -> !request.part("CONVERSATION").isEmpty()).toList();
  }

  long count(String purpose) {
    return requests.stream().filter(request -> request.purpose().equals(purpose)).count();
  }

  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    requests.add(request);
    if (!request.part("CONVERSATION").isEmpty()) {
      return miner.complete(request);
    }
    return Reply.of(
        switch (request.purpose()) {
          case Request.MINE -> chosen(request);
          case Request.ATTEMPT -> "I follow: " + request.part("MEMORY") + request.part("SKILL");
          case Request.JUDGE ->
              Json.compact(
                  Map.of(
                      "score",
                      request.part("RESPONSE").contains(request.part("CRITERION")) ? 1 : 0));
          default -> "[]";
        });
  }

  @Override
  public String identity() {
    return "scripted";
  }

  private String chosen(Request request) {
    List<String> numbers =
        request
            .part("REQUESTS")
            .lines()
            .filter(line -> line.matches("\\d+\\. .*") && line.contains(bearsOn))
            .map(line -> line.substring(0, line.indexOf('.')))
            .toList();
    return Json.compact(
        request
            .part("LESSONS")
            .lines()
            .collect(
                Collectors.toMap(line -> line.substring(0, line.indexOf(':')), line -> numbers)));
  }
}
