package io.skillopt.internal.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Provider;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.Settings;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a newcomer can choose among, and keeps their choices for the project. It calls no
 * model.
 */
public final class Setup {
  private static final int MOST_OF_A_MESSAGE = 800;
  private static final int BYTES_PER_TOKEN = 4;
  private static final int TOKENS_OF_A_PROMPT = 1500;
  private static final Set<String> NOT_KEPT =
      Set.of(Keys.PROJECT.key(), Keys.STATE_DIR.key(), Keys.PROGRESS.key());

  /** What a first night would read, and roughly the tokens that finding its lessons takes. */
  public record Estimate(int sessions, long tokens) {}

  private final Host host;

  public Setup(Host host) {
    this.host = host;
  }

  /** Returns whether somebody has given a setting. A project's own config is nobody's choice. */
  public boolean isChosen(Setting<?> setting) {
    return !host.settings().origin(setting).equals("default")
        && !host.settings().isFromProject(setting);
  }

  /** Returns the number of this project's sessions in each source that has any, the most first. */
  public Map<String, Integer> sources() {
    Map<String, Integer> found = new HashMap<>();
    List<String> names =
        isChosen(Keys.SOURCE)
            ? host.sources().stream().map(Host.Named::name).toList()
            : host.plugins().sources().providers().stream().map(Provider::name).toList();
    for (String name : names) {
      try (Host one = host.with(Map.of(Keys.SOURCE.key(), name, Keys.MAX_SESSIONS.key(), 1000))) {
        found.put(name, one.wiring().harvester().listing(false).sessions().size());
      } catch (SkilloptException e) {
        host.warn(name + " could not be read: " + e.getMessage());
      }
    }
    Map<String, Integer> sorted = new LinkedHashMap<>();
    names.stream()
        .filter(name -> found.getOrDefault(name, 0) > 0)
        .sorted(Comparator.comparing(name -> -found.getOrDefault(name, 0)))
        .forEach(name -> sorted.put(name, found.getOrDefault(name, 0)));
    return sorted;
  }

  /** Returns each real backend with why it is not ready, or empty text if it is. */
  public Map<String, String> backends() throws InterruptedException {
    Map<String, String> backends = new LinkedHashMap<>();
    for (Provider<Backend> provider : host.plugins().backends().providers()) {
      try (Host one = host.with(Map.of(Keys.BACKEND.key(), provider.name()))) {
        Backend backend = one.target().backend();
        backend.check();
        backend.checkLogin();
        if (!backend.isSimulated()) {
          backends.put(provider.name(), "");
        }
      } catch (SkilloptException | BackendException e) {
        backends.put(provider.name(), host.workspace().redact(String.valueOf(e.getMessage())));
      }
    }
    return backends;
  }

  /** Returns a few of the latest steps, as {@code read_steps} would read them. */
  public List<Step> sampleSteps(int count) {
    try (Host reading =
        host.with(Map.of(Keys.READ_STEPS.key(), true, Keys.MAX_SESSIONS.key(), count))) {
      Set<String> seen = new HashSet<>();
      return reading.wiring().harvester().listing(true).steps().stream()
          .flatMap(session -> session.steps().stream())
          .filter(step -> !step.subject().isEmpty() && seen.add(step.subject()))
          .limit(count)
          .toList();
    }
  }

  public Estimate estimate() throws IOException {
    List<NewSession> sessions =
        host.wiring().harvester().intake(host.state(), Optional::empty, Instant.MAX).sessions();
    long bytes =
        sessions.stream()
            .flatMap(fresh -> fresh.session().turns().stream().skip(fresh.firstNewTurn()))
            .flatMap(turn -> turn.prompts().stream())
            .mapToLong(prompt -> Math.min(prompt.getBytes(UTF_8).length, MOST_OF_A_MESSAGE) + 80)
            .sum();
    return new Estimate(
        sessions.size(),
        sessions.isEmpty()
            ? 0
            : (bytes / BYTES_PER_TOKEN + TOKENS_OF_A_PROMPT + 999) / 1000 * 1000);
  }

  /** Adds the host's explicit settings to the project's choices, and returns their file. */
  public Path save() throws IOException {
    Path file = host.state().path().resolve(Settings.CHOICES);
    Map<String, @Nullable Object> choices = Json.object();
    if (Files.exists(file) && Files.size(file) > 0) {
      choices.putAll(Json.parse(Files.readAllBytes(file)).fields());
    }
    choices.putAll(host.explicitSettings());
    choices.keySet().removeAll(NOT_KEPT);
    AtomicFiles.write(file, Json.pretty(choices));
    return file;
  }
}
