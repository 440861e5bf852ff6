package io.skillopt;

import io.skillopt.api.operation.Result;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.night.Night;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a night found. */
public final class NightResult {
  private final Night.Ending ending;
  private final Result result;

  NightResult(Night.Ending ending, Result result) {
    this.ending = ending;
    this.result = result;
  }

  /** Returns whether the gate accepted a rule, which {@link Skillopt#adopt()} makes live. */
  public boolean isAccepted() {
    return !isWaiting() && ending.report().isAccepted();
  }

  /** Returns whether a deferred backend needs answers before the night can go on. */
  public boolean isWaiting() {
    return !ending.waiting().isEmpty();
  }

  /** Returns the texts of the accepted rules by their ids. */
  public Map<String, String> acceptedRules() {
    return rules(Trial::isKept);
  }

  /** Returns the texts of the rules that are offered and not proven, by their ids. */
  public Map<String, String> undecidedRules() {
    return rules(trial -> trial.outcome() == Trial.Outcome.UNDECIDED);
  }

  /** Returns the folder with the night's reports, if it wrote any. */
  public Optional<Path> reportFolder() {
    return ending.staging();
  }

  /** Returns everything that {@code skillopt run --json} prints. */
  public Map<String, @Nullable Object> data() {
    return result.data();
  }

  /** Returns the verdict and its evidence, for a person. */
  @Override
  public String toString() {
    return result.text();
  }

  private Map<String, String> rules(Predicate<Trial> wanted) {
    Map<String, String> rules = new LinkedHashMap<>();
    ending.report().trials().stream()
        .filter(wanted)
        .flatMap(trial -> trial.patches().stream())
        .forEach(patch -> rules.put(patch.id(), patch.content()));
    return Collections.unmodifiableMap(rules);
  }
}
