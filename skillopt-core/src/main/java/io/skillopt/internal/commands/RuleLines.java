package io.skillopt.internal.commands;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.report.Standing;
import java.nio.file.Path;
import java.util.List;

/** How the commands show rules and decisions to a person. */
public final class RuleLines {
  private static final int SHOWN = 5;

  private RuleLines() {}

  static String rule(Rule rule) {
    return rule.id()
        + "  "
        + Phrases.describe(rule.patch())
        + (rule.simulated()
            ? rule.isUnproven() && rule.said() > 0 ? "  [preview]" : "  [simulated]"
            : "")
        + (rule.staged().sop() != null ? "  [also an SOP]" : "");
  }

  public static String byFile(Host host, List<Rule> rules) {
    StringBuilder text = new StringBuilder();
    for (Path file : rules.stream().map(rule -> rule.target().path()).distinct().toList()) {
      text.append("  ").append(Diffs.shown(host.workspace(), file)).append('\n');
      rules.stream()
          .filter(rule -> rule.target().path().equals(file))
          .forEach(rule -> text.append("    ").append(rule(rule)).append('\n'));
    }
    return text.toString();
  }

  /** Says what is still pending, the best first, and how to take it. */
  static String waiting(List<Rule> rules) {
    return rules.isEmpty()
        ? ""
        : "Still pending; see `skillopt review`, or `skillopt adopt --rule ID`:\n"
            + byStanding(rules);
  }

  /** Lists rules under what is known of them, with only the best few of those that are unproven. */
  static String byStanding(List<Rule> rules) {
    StringBuilder text = new StringBuilder();
    Standing.group(Rule.byOffer(rules).stream().map(copies -> copies.get(0)).toList())
        .forEach(
            (standing, group) -> {
              text.append("  ").append(standing.heading()).append(":\n");
              int shown =
                  standing == Standing.SAID || standing == Standing.UNDECIDED
                      ? SHOWN
                      : group.size();
              for (Rule rule : group.subList(0, Math.min(shown, group.size()))) {
                String label =
                    standing == Standing.SAID || standing == Standing.FAILED
                        ? standing.often(rule.said())
                        : standing.label();
                text.append("    ")
                    .append(rule.id())
                    .append("  ")
                    .append(label)
                    .append(rule(rule).substring(rule.id().length()))
                    .append('\n');
              }
              if (group.size() > shown) {
                text.append("    and ").append(group.size() - shown).append(" more\n");
              }
            });
    return text.toString();
  }

  static List<String> paths(List<FileChange> files) {
    return files.stream().map(change -> change.target().path().toString()).toList();
  }
}
