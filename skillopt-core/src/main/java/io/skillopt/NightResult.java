package io.skillopt;

import io.skillopt.api.operation.Result;
import io.skillopt.internal.io.Node;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a night found. */
public final class NightResult {
  private final Result result;
  private final Node data;

  NightResult(Result result) {
    this.result = result;
    data = new Node(result.data());
  }

  /** Returns whether the gate accepted a rule, which {@link Skillopt#adopt()} makes live. */
  public boolean isAccepted() {
    return data.get("accepted").flag();
  }

  /** Returns whether a deferred backend needs answers before the night can go on. */
  public boolean isWaiting() {
    return !data.get("night").isPresent();
  }

  /** Returns the texts of the accepted rules by their ids. */
  public Map<String, String> acceptedRules() {
    return rules("edits");
  }

  /** Returns the texts of the rules that need more evidence, by their ids. */
  public Map<String, String> undecidedRules() {
    return rules("undecided_edits");
  }

  /** Returns the folder with the night's reports, if it wrote any. */
  public Optional<Path> reportFolder() {
    return Optional.of(data.get("staging_dir").text())
        .filter(folder -> !folder.isEmpty())
        .map(Path::of);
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

  private Map<String, String> rules(String key) {
    Map<String, String> rules = new LinkedHashMap<>();
    data.get(key)
        .items()
        .forEach(edit -> rules.put(edit.get("id").text(), edit.get("content").text()));
    return Collections.unmodifiableMap(rules);
  }
}
