package io.skillopt.internal.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.commands.AdoptOperations;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.peer.StagingFiles;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A scratch home and project, in which nights are staged from given trials. */
public final class Project implements AutoCloseable {
  public static final String NOTES = "# Shop\n\n\n\nRun the tests.\n";
  public static final Instant NOW = Instant.parse("2026-03-01T03:17:00Z");

  public final Path home;
  public final Path root;
  public final Target memory;
  public final Target skill;
  public final Host host;
  public final List<String> warnings = new ArrayList<>();

  public Project(Path scratch) throws IOException {
    home = Files.createDirectories(scratch.toRealPath().resolve("home"));
    root = Files.createDirectories(home.resolve("shop-api"));
    write(root.resolve("CLAUDE.md"), NOTES);
    SessionSource agent =
        new SessionSource() {
          @Override
          public void harvest(Harvest harvest) {}

          @Override
          public AgentLayout layout(Path project) {
            boolean shared =
                Files.exists(project.resolve("AGENTS.md"))
                    && !Files.exists(project.resolve("CLAUDE.md"));
            return AgentLayout.of(
                    project.resolve(shared ? "AGENTS.md" : "CLAUDE.md"),
                    project.resolve(".claude/skills"))
                .alsoLoadingSkillsFrom(home.resolve(".claude/skills"))
                .withPersonalFile(home.resolve(".claude/CLAUDE.md"))
                .withLimit(
                    (file, size) ->
                        file.endsWith("CLAUDE.md")
                                && !Files.exists(file)
                                && Files.exists(file.resolveSibling("AGENTS.md"))
                            ? Optional.of("it would switch off AGENTS.md")
                            : Optional.empty());
          }
        };
    host =
        Hosts.builder()
            .home(home)
            .workingDirectory(root)
            .source("claude", agent)
            .clock(Clock.fixed(NOW, ZoneOffset.UTC))
            .warnings(warnings::add)
            .build();
    memory = host.wiring().targets().memory().orElseThrow();
    skill = host.wiring().targets().skill().orElseThrow();
  }

  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  public static void edit(Path file, String from, String to) throws IOException {
    assertThat(file).content(UTF_8).contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  public static Trial trial(Trial.Outcome outcome, Patch... edits) {
    return new Trial(
        "study",
        1,
        List.of(edits),
        outcome,
        "better on 6 of 6",
        List.of(),
        List.of(),
        new Trial.Gain(6, 0.2, 0.9, 0.4, 1),
        null,
        0,
        false,
        false,
        null,
        List.of());
  }

  public static Trial accepted(Patch... edits) {
    return trial(Trial.Outcome.ACCEPTED, edits);
  }

  public Patch rule(String text) {
    return Patch.add(memory, text, "");
  }

  public NightReport night(boolean simulated, Trial... trials) {
    return new NightReport(
        1,
        NOW,
        root,
        simulated ? "mock" : "openai",
        "",
        simulated,
        false,
        3,
        12,
        0,
        List.of(trials),
        List.of(),
        "",
        Map.of(),
        List.of(),
        List.of(new NightReport.Spend("replay", 4, 1, 0, 1200, 300, false)),
        List.of(),
        "",
        false);
  }

  public Path stage(Trial... trials) throws IOException {
    return Project.stage(host, night(false, trials));
  }

  public static Path stage(Host host, NightReport night) throws IOException {
    return new Staging(
            host.workspace(),
            host.wiring().adoption(),
            new Rules(host).read(),
            night,
            lesson -> "",
            rule -> false)
        .write(new StagingFiles(host.workspace(), Audit.NONE), "");
  }

  public boolean adoptAutomatically(Path night) throws IOException {
    Rules rules = new Rules(host);
    return rules.adoption(rules.read()).automatically(night);
  }

  public List<String> liveRules() {
    return Document.read(memory).rules();
  }

  public List<String> pending() throws IOException {
    return new Rules(host).read().rules().stream().map(rule -> rule.patch().content()).toList();
  }

  /** Runs a command, with arguments given as alternating names and values. */
  public Result run(String command, Object... arguments) throws IOException, InterruptedException {
    return operation(command).callAsOperator(Json.object(arguments));
  }

  public Operation operation(String command) {
    return AdoptOperations.all(host).stream()
        .filter(it -> it.name().equals("skillopt_" + command))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    host.close();
  }
}
