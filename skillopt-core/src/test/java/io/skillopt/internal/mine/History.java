package io.skillopt.internal.mine;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.learn.evidence.Demand;
import io.skillopt.internal.learn.evidence.RequestChooser;
import io.skillopt.internal.learn.evidence.Studies;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.internal.store.RequestArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A made-up history with a scratch home and project, for tests of mining. */
public final class History {
  public final Path project;
  public final List<String> warnings = new ArrayList<>();
  private final Path home;
  private final List<SessionDigest> sessions = new ArrayList<>();
  private final Map<String, Object> settings = new LinkedHashMap<>();

  public History(Path folder) throws IOException {
    home = Files.createDirectories(folder.resolve("home"));
    project = Files.createDirectories(folder.resolve("project"));
  }

  public History set(String key, Object value) {
    settings.put(key, value);
    return this;
  }

  public Host host() {
    Hosts.Builder builder =
        Hosts.builder()
            .home(home)
            .workingDirectory(project)
            .environment(Map.of())
            .warnings(warnings::add)
            .source("made-up", harvest -> sessions.forEach(harvest::add));
    settings.forEach(builder::setting);
    return builder.build();
  }

  /** Adds a session of prompts and answers in turn. */
  public History session(String... texts) {
    return add(builder("s" + sessions.size(), texts).build());
  }

  public SessionDigest.Builder builder(String id, String... texts) {
    SessionDigest.Builder session = SessionDigest.builder(id, project.toString());
    for (int i = 0; i < texts.length; i += 2) {
      session.turn(turn(i).prompt(texts[i]).answer(texts[i + 1]).build());
    }
    return session;
  }

  public Turn.Builder turn(int minute) {
    return Turn.builder(
            Instant.parse("2026-03-01T00:00:00Z")
                .plusSeconds(3600L * sessions.size() + 60L * minute))
        .ending(Turn.COMPLETED);
  }

  public History add(SessionDigest session) {
    sessions.add(session);
    return this;
  }

  /** Adds a session for each package, in which the agent used npm and nobody objected. */
  public History installs(String... packages) {
    for (String name : packages) {
      session("Add " + name + " to the app", "I ran npm install " + name);
    }
    return this;
  }

  public List<NewSession> fresh() {
    return sessions.stream().map(session -> new NewSession("made-up", session, 0)).toList();
  }

  /** Mines every session by cue phrases into the project's books, and saves them. */
  public RequestArchive mine() throws IOException, InterruptedException {
    try (Host host = host()) {
      ProjectBooks books = host.wiring().books(false);
      new Miner(
              host.workspace(),
              host.wiring().mining(),
              books.lessons(),
              books.archive(),
              Mined.nothing())
          .byCues(fresh());
      books.lessons().save();
      books.archive().save();
      return books.archive();
    }
  }

  /** Plans a study of every lesson, whether or not the cue miner is sure of it. */
  public List<Study> plan() throws IOException, InterruptedException {
    return plan(mine().entries(), Optional.empty());
  }

  public List<Study> plan(List<PastRequest> requests, Optional<RequestChooser> chooser)
      throws InterruptedException {
    try (Host host = host()) {
      List<Demand> demands =
          CueLessons.in(requests).stream()
              .map(lesson -> new Demand(lesson, List.of(), 1, true))
              .toList();
      return new Studies(LearningOptions.of(host.context()), requests)
          .lessons(demands, chooser, false)
          .archivedTasks()
          .recalling(requests);
    }
  }

  public static List<String> intents(Study study, Study.Role role) {
    return study.heldOut().stream()
        .filter(heldOut -> heldOut.role() == role)
        .map(heldOut -> heldOut.task().intent())
        .toList();
  }
}
