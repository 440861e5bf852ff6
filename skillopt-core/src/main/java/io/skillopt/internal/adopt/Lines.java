package io.skillopt.internal.adopt;

import io.skillopt.internal.document.Diffs;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.report.Words;
import io.skillopt.internal.stage.FileChange;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** How the commands show rules and decisions to a person. */
final class Lines {
  private Lines() {}

  static String rule(Proposal rule) {
    return rule.id()
        + "  "
        + Words.edit(rule.edit())
        + (rule.isUnproven() ? "  [unproven]" : "")
        + (rule.simulated() ? "  [simulated]" : "")
        + (rule.sop() != null ? "  [also an SOP]" : "");
  }

  static String byFile(Host host, List<Proposal> rules) {
    StringBuilder text = new StringBuilder();
    for (Path file : rules.stream().map(rule -> rule.target().path()).distinct().toList()) {
      text.append("  ").append(Diffs.shown(host.context(), file)).append('\n');
      rules.stream()
          .filter(rule -> rule.target().path().equals(file))
          .forEach(rule -> text.append("    ").append(rule(rule)).append('\n'));
    }
    return text.toString();
  }

  /** Says what is still pending, and how to take each rule. */
  static String waiting(Pending pending) {
    return pending.rules().stream()
        .map(
            rule ->
                "Still pending: "
                    + rule(rule)
                    + "\n  "
                    + Words.adoptCommand(rule.id(), rule.isUnproven())
                    + "\n")
        .collect(Collectors.joining());
  }

  static List<String> paths(List<FileChange> files) {
    return files.stream().map(change -> change.target().path().toString()).toList();
  }
}
