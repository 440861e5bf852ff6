package io.skillopt;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A project with a reviewed tasks file, and a model whose truth the test decides. */
public final class World {
  static final String GOOD = "Always follow the house convention.";

  final Path home;
  final Path project;
  final Path tasks;
  final List<Request> requests = new CopyOnWriteArrayList<>();
  List<String> proposals = List.of(GOOD);
  String triggers = "";
  Predicate<Request> succeeds = request -> request.prompt().contains(GOOD);

  World(Path folder, int train, int val) throws IOException {
    home = Files.createDirectories(folder.resolve("home"));
    project = Files.createDirectories(folder.resolve("project"));
    tasks = folder.resolve("tasks.json");
    tasks(train, val, 0);
  }

  void tasks(int train, int val, int test) throws IOException {
    List<Object> all = new ArrayList<>();
    for (int i = 0; i < train + val + test; i++) {
      String split = i < train ? "train" : i < train + val ? "val" : "test";
      all.add(
          Json.object(
              "id",
              split + i,
              "project",
              project,
              "intent",
              "Handle ticket " + split + i,
              "reference_kind",
              "exact",
              "reference",
              "answer_" + split + i,
              "split",
              split));
    }
    Files.writeString(
        tasks,
        Json.pretty(
            Json.object("format", "skillopt_sleep.tasks.v1", "reviewed", true, "tasks", all)));
  }

  Reply complete(Request request) {
    requests.add(request);
    if (request.purpose().equals(Request.REFLECT)) {
      return Reply.of(
          Json.compact(
              proposals.stream()
                  .map(rule -> Json.object("op", "add", "content", rule, "triggers", triggers))
                  .toList()));
    }
    return Reply.of(
        succeeds.test(request)
            ? "answer_" + request.part("TASK").replaceFirst("_dream.*", "")
            : "unsure");
  }

  Skillopt.Builder builder() {
    return Skillopt.builder(project)
        .home(home)
        .environment(Map.of())
        .backend(identified(this::complete));
  }

  /** Returns a backend whose answers are reused from one instance to the next. */
  public static Backend identified(Backend backend) {
    return new Backend() {
      @Override
      public Reply complete(Request request) throws BackendException, InterruptedException {
        return backend.complete(request);
      }

      @Override
      public String identity() {
        return "scripted";
      }
    };
  }

  NightResult night(Object... settings) throws Exception {
    Skillopt.Builder builder = builder();
    for (int i = 0; i < settings.length; i += 2) {
      builder.setting((String) settings[i], settings[i + 1]);
    }
    requests.clear();
    try (Skillopt skillopt = builder.build()) {
      return skillopt.run(tasks);
    }
  }

  String reflection() {
    return requests.stream()
        .filter(request -> request.purpose().equals(Request.REFLECT))
        .map(Request::prompt)
        .collect(Collectors.joining());
  }

  String live() throws IOException {
    Path file = project.resolve("AGENTS.md");
    return Files.exists(file) ? Files.readString(file) : "";
  }
}
