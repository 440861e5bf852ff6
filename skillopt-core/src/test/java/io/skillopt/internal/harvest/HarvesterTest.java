package io.skillopt.internal.harvest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.peer.PeerState;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.AutomatedCall;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarvesterTest {
  private static final Instant NOW = Instant.parse("2026-06-30T12:00:00Z");

  @TempDir Path home;
  private Path project;
  private Instant now = NOW;
  private final Map<String, Object> settings = new HashMap<>();
  private final Map<Path, SessionDigest> history = new ConcurrentHashMap<>();
  private final List<Path> opened = new CopyOnWriteArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void createProject() throws IOException {
    project = Files.createDirectories(home.resolve("src/shop"));
  }

  @Test
  void invokedTakesTheFolderAndThoseBelowButNoParentOrNamesake() throws IOException {
    Path link = Files.createSymbolicLink(home.resolve("link"), project);
    save(in(project, "here"));
    save(in(project.resolve("web"), "below"));
    save(in(link.resolve("deleted"), "linked"));
    save(in(project.getParent(), "parent"));
    save(in(project.resolve(".."), "dotted"));
    save(in(project.resolveSibling("shop-api"), "namesake"));
    save(in(Path.of(""), "nowhere"));

    assertThat(listed()).containsExactlyInAnyOrder("here", "below", "linked", "nowhere");
    project = link;
    assertThat(listed()).containsExactlyInAnyOrder("here", "below", "linked", "nowhere");
    settings.put("projects", "~/src/shop-api");
    assertThat(listed()).containsExactlyInAnyOrder("namesake", "nowhere");
    settings.put("projects", "all");
    assertThat(listed()).hasSize(7);
    settings.put("projects", "invokd");
    assertThatThrownBy(this::listed).hasMessageContaining("invoked, all or a list of folders");
  }

  @Test
  void onlyANightHasAWindowUnlessOneIsGiven() throws IOException {
    save(session("recent", 29 * 24, "a"));
    save(session("old", 31 * 24, "b"));

    assertThat(listed()).containsExactly("recent", "old");
    assertThat(night()).containsExactly("recent@0");
    settings.put("lookback_hours", 720);
    assertThat(listed()).containsExactly("recent");
    settings.put("lookback_hours", 0);
    assertThat(night()).containsExactly("old@0");
  }

  @Test
  void replaysAndMarkedSessionsAreLeftOut() throws IOException {
    save(session("ours", 1, AutomatedCall.MARKER + " Answer this."));
    save(session("peers", 1, "<skillopt_sleep_internal_replay_v1> Answer this."));
    save(session("bot", 1, "Nightly triage, run by ci-bot"));
    save(session("person", 1, "What does [skillopt] mean?", "ask ci-bot"));
    save(session("silent", 1));
    settings.put("agent_markers", "ci-bot");

    assertThat(listed()).containsExactly("person");
  }

  @Test
  void aSecretIsRedactedBeforeALongTextIsCut() throws IOException {
    String secret = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6";
    save(
        session(
            "long", 1, ".".repeat(Filters.LONGEST_TEXT - 13) + " " + secret + " and more text"));

    try (Host host = host().build()) {
      String prompt = host.wiring().harvester().recent().get(0).turns().get(0).prompts().get(0);
      assertThat(prompt.substring(Filters.LONGEST_TEXT - 13)).isEqualTo(" [REDACTED] …");
    }
  }

  @Test
  void whatTheCapLeavesComesOnLaterNightsHoweverLate() throws IOException {
    for (int i = 1; i <= 5; i++) {
      save(session("s" + i, i * 100, "a"));
    }
    settings.put("max_sessions_per_night", 2);

    assertThat(listed()).containsExactly("s1", "s2");
    assertThat(night()).containsExactly("s1@0", "s5@0");
    now = NOW.plus(Duration.ofDays(90));
    assertThat(night()).containsExactly("s2@0", "s4@0");
    assertThat(night()).containsExactly("s3@0");
    assertThat(night()).isEmpty();
  }

  @Test
  void aSourceThatStopsWhenToldLosesNothing() throws IOException {
    SessionSource polite =
        harvest -> {
          for (int i = 1; i <= 3 && harvest.wantsMore(); i++) {
            harvest.add(session("s" + i, i, "a").build());
          }
        };
    try (Host host = bare().source("polite", polite).setting("max_sessions_per_night", 2).build()) {
      assertThat(night(host)).containsExactly("s1@0", "s3@0");
      assertThat(night(host)).containsExactly("s2@0");
    }
  }

  @Test
  void aRatedOrRefusedTurnIsReadBeforeRoutineOnes() throws IOException {
    for (int i = 1; i <= 5; i++) {
      save(session("s" + i, i, "a"));
    }
    save(
        session("rated", 3)
            .turn(
                Turn.builder(NOW.minusSeconds(9000))
                    .prompt("a")
                    .feedback(Feedback.negative(""))
                    .build()));
    save(
        session("refused", 3)
            .turn(Turn.builder(NOW.minusSeconds(9500)).prompt("a").refusal("not that").build()));
    settings.put("max_sessions_per_night", 2);
    assertThat(night()).containsExactly("rated@0", "refused@0");
  }

  @Test
  void aClockThatWasOnceAheadHidesNothing() throws IOException {
    now = NOW.plus(Duration.ofDays(365));
    night();
    now = NOW;
    save(session("s", 1, "a"));
    assertThat(night()).containsExactly("s@0");
  }

  @Test
  void oneShotAutomationDoesNotCrowdOutPeople() throws IOException {
    save(session("script", 1, "a").headless(true));
    save(session("person", 200, "a"));
    settings.put("max_sessions_per_night", 1);

    assertThat(listed()).containsExactly("script");
    assertThat(night()).containsExactly("person@0");
  }

  @Test
  void aFailedFirstNightUsesUpNothingAndKeepsItsWindow() throws IOException {
    save(session("edge", 719, "a"));
    try (Host host = host().build()) {
      Intake intake =
          host.wiring()
              .harvester()
              .intake(
                  host.state(),
                  new PeerState(host.workspace(), host.context().get(Keys.STATE_DIR))::lastHarvest,
                  Instant.MAX);
      assertThat(host.stateDir()).doesNotExist();
      intake.keepWindow();
    }
    now = NOW.plus(Duration.ofDays(3));

    assertThat(night()).containsExactly("edge@0");
  }

  @Test
  void aResumedSessionGivesItsNewTurnsOnceAndUnchangedFilesStayClosed() throws IOException {
    save(session("s", 5, "a"));
    save(in(home, "elsewhere"));
    night();
    opened.clear();

    assertThat(night()).isEmpty();
    assertThat(opened).isEmpty();
    save(session("s", 5, "a", "b"));
    assertThat(night()).containsExactly("s@1");
    save(session("s", 5, "a", "b"));
    assertThat(night()).isEmpty();
    settings.put("projects", "all");
    assertThat(night()).containsExactly("elsewhere@0");
  }

  @Test
  void aLateAnswerAndLateFeedbackAreSeen() throws IOException {
    save(session("s", 5, "a").turn(Turn.builder(NOW).prompt("b").build()));
    night();

    Turn.Builder answered = Turn.builder(NOW).prompt("b").answer("done");
    save(session("s", 5, "a").turn(answered.build()));
    assertThat(night()).containsExactly("s@1");

    Turn last = Turn.builder(NOW).prompt("c").build();
    save(session("s", 5, "a").turn(answered.build()).turn(last));
    assertThat(night()).containsExactly("s@2");
    save(session("s", 5, "a").turn(answered.feedback(Feedback.negative("")).build()).turn(last));
    assertThat(night()).containsExactly("s@1");
  }

  @Test
  void thePeersLastHarvestIsImportedForAnyTimeZone() throws IOException {
    save(session("before", 24 * 62, "a"));
    save(session("justAfterInKiribati", 24 * 60 + 13, "a"));
    String state = Json.compact(Map.of("last_harvest", Map.of(project, "2026-05-01T12:00:00")));
    Path file = Files.createDirectories(home.resolve(".skillopt-sleep")).resolve("state.json");
    Files.writeString(file, state);

    assertThat(night()).containsExactly("justAfterInKiribati@0");
    assertThat(file).hasContent(state);
  }

  @Test
  void severalSourcesShareTheCapAndOneFailingStopsNoOther() throws IOException {
    save(session("same-id", 2, "a"));
    save(session("oldest", 3, "a"));
    try (Host host =
        host()
            .source(
                "broken",
                harvest -> {
                  throw new IOException("disk on fire");
                })
            .source("other", harvest -> harvest.add(session("same-id", 1, "a").build()))
            .setting("max_sessions_per_night", 2)
            .build()) {
      Intake intake = host.wiring().harvester().all();

      assertThat(intake.sessions())
          .extracting(NewSession::source)
          .containsExactly("other", "files");
      assertThat(intake.isCapped()).isTrue();
      assertThat(intake.skipped()).singleElement().asString().contains("broken", "disk on fire");
    }
  }

  @Test
  void aCorruptCursorIsSetAsideAndReported() throws IOException {
    save(session("s", 1, "a"));
    try (Host host = host().build()) {
      AtomicFiles.write(host.stateDir().resolve("cursor.json"), "{\"format\":");

      assertThat(night(host)).containsExactly("s@0");
      assertThat(warnings).singleElement().asString().contains("set aside");
    }
  }

  @Test
  void aCursorOfTheFirstReleaseStillKnowsItsTurns() throws IOException {
    project = Path.of("/home/dev/shop");
    save(session("s", 24 * 40, "a", "b"));
    try (Host host = host().build();
        InputStream sample = getClass().getResourceAsStream("cursor-v1.json")) {
      AtomicFiles.write(host.stateDir().resolve("cursor.json"), sample.readAllBytes());

      assertThat(night(host)).containsExactly("s@1");
    }
  }

  @Test
  void anImportedSessionCountsOnceWhicheverSourceComesFirst() throws IOException {
    assertThat(nightOf("importer", "origin")).containsExactly("origin:s", "importer:after");
    Files.delete(cursorFile());
    assertThat(nightOf("origin", "importer")).containsExactly("origin:s", "importer:after");
  }

  @Test
  void anImportedCopyIsNotNewOnceItsOriginalWasRead() throws IOException {
    assertThat(nightOf("origin")).containsExactly("origin:s");
    assertThat(nightOf("origin", "importer")).containsExactly("importer:after");
    assertThat(nightOf("importer")).isEmpty();
  }

  @Test
  void anImportedCopyStandsInForAnOriginalThatIsNotRead() throws IOException {
    assertThat(nightOf("importer")).containsExactly("importer:s", "importer:after");
    assertThat(nightOf("importer")).isEmpty();
  }

  private Path cursorFile() {
    try (Host host = host().build()) {
      return host.stateDir().resolve("cursor.json");
    }
  }

  /** The copy is later than its original, and its second turn reads differently. */
  private List<String> nightOf(String... names) throws IOException {
    Map<String, SessionSource> sources =
        Map.of(
            "origin",
            harvest -> harvest.add(session("s", 3, "a", "b").build()),
            "importer",
            harvest -> {
              harvest.add(session("s", 2, "a", "b, reworded").copiedFrom("origin").build());
              harvest.add(session("after", 4, "c").build());
            });
    Hosts.Builder builder = bare();
    List.of(names).forEach(name -> builder.source(name, sources.get(name)));
    try (Host host = builder.build()) {
      Intake intake = host.wiring().harvester().intake(host.state(), Optional::empty, Instant.MAX);
      intake.commit(fresh -> fresh.session().turns().size());
      return intake.sessions().stream()
          .map(fresh -> fresh.source() + ":" + fresh.session().id())
          .toList();
    }
  }

  private SessionDigest.Builder session(String id, int hoursAgo, String... prompts) {
    Instant time = NOW.minus(Duration.ofHours(hoursAgo));
    SessionDigest.Builder session = SessionDigest.builder(id, project.toString()).activeAt(time);
    for (String prompt : prompts) {
      session.turn(Turn.builder(time).prompt(prompt).answer("ok").ending(Turn.COMPLETED).build());
    }
    return session;
  }

  private static SessionDigest.Builder in(Path folder, String id) {
    return SessionDigest.builder(id, folder.toString()).turn(Turn.builder(NOW).prompt("a").build());
  }

  private void save(SessionDigest.Builder builder) throws IOException {
    SessionDigest session = builder.build();
    Path file = home.resolve(session.id() + ".log");
    Files.writeString(file, "grown", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    Files.setLastModifiedTime(file, FileTime.from(session.updated()));
    history.put(file, session);
  }

  private Hosts.Builder bare() {
    Hosts.Builder builder =
        Hosts.builder()
            .home(home)
            .workingDirectory(project)
            .environment(Map.of())
            .clock(Clock.fixed(now, ZoneOffset.UTC))
            .warnings(warnings::add);
    settings.forEach(builder::setting);
    return builder;
  }

  private Hosts.Builder host() {
    Harvest.SessionReader reader =
        file -> {
          opened.add(file);
          return List.of(history.get(file));
        };
    return bare().source("files", harvest -> harvest.readFiles(history.keySet(), reader));
  }

  private List<String> listed() {
    try (Host host = host().build()) {
      return host.wiring().harvester().listing(false).sessions().stream()
          .map(fresh -> fresh.session().id())
          .toList();
    }
  }

  private List<String> night() throws IOException {
    try (Host host = host().build()) {
      return night(host);
    }
  }

  private static List<String> night(Host host) throws IOException {
    Intake intake =
        host.wiring()
            .harvester()
            .intake(
                host.state(),
                new PeerState(host.workspace(), host.context().get(Keys.STATE_DIR))::lastHarvest,
                Instant.MAX);
    intake.commit(fresh -> fresh.session().turns().size());
    return intake.sessions().stream()
        .map(fresh -> fresh.session().id() + "@" + fresh.firstNewTurn())
        .toList();
  }
}
