package io.skillopt.internal.store;

import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rules and decisions as they are stored. The first version's lack the dates and the state. */
public final class RuleJson {
  private static final Binding<Target> TARGET = new Binding<>(Target.class).key("kind", "target");

  static final Binding<Rule> RULE =
      new Binding<>(Rule.class)
          .flat("patch", new Binding<>(Patch.class).flat("target", TARGET))
          .key("lesson", "study")
          .orElse("state", Rule.State.OFFERED)
          .flat(
              "staged",
              new Binding<>(Rule.Staged.class)
                  .key("folder", "staging")
                  .key("blockHash", "block")
                  .orElse("sop", null));

  public static final Binding<Decision> DECISION =
      new Binding<>(Decision.class)
          .nested("rules", RULE)
          .nested("files", new Binding<>(FileChange.class).flat("target", TARGET));

  private static final Set<String> SHOWN =
      Set.of(
          "id",
          "target",
          "name",
          "path",
          "op",
          "content",
          "anchor",
          "rationale",
          "triggers",
          "outcome",
          "evidence",
          "staging",
          "simulated",
          "said");

  private RuleJson() {}

  /** Returns what {@code --json} shows of a rule. */
  public static Map<String, @Nullable Object> summary(Rule rule) {
    Map<String, @Nullable Object> json = RULE.write(rule);
    json.keySet().retainAll(SHOWN);
    return json;
  }
}
