package io.skillopt.internal.stage;

import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Edit;
import java.io.IOException;
import java.util.List;

/** What the user has decided about rules, for a night to respect. */
public final class Decisions {
  private final Ledger ledger;

  public Decisions(Ledger ledger) {
    this.ledger = ledger;
  }

  public static Decisions read(Host host) throws IOException {
    return new Decisions(Ledger.read(host));
  }

  /** Returns whether the user rejected the rule. */
  public boolean isRefused(String ruleId) {
    return endedWith(Event.Action.REJECT, ruleId);
  }

  /** Returns whether the user undid the rule's adoption, and has not decided on it since. */
  public boolean isRolledBack(String ruleId) {
    return endedWith(Event.Action.ROLLBACK, ruleId);
  }

  /** Returns whether the rule was adopted and not rolled back. */
  public boolean isAdopted(String ruleId) {
    return ledger.lastEvent(ruleId).filter(Event::isAdoption).isPresent();
  }

  /** Returns whether the rule is staged and waits for the user. */
  public boolean isPending(String ruleId) {
    return ledger.pending().stream().anyMatch(rule -> rule.id().equals(ruleId));
  }

  /** Returns the edits that the user rejected, oldest first. */
  public List<Edit> refused() {
    return ledger.events().stream()
        .flatMap(event -> event.rules().stream())
        .filter(rule -> isRefused(rule.id()))
        .map(Proposal::edit)
        .distinct()
        .toList();
  }

  private boolean endedWith(Event.Action action, String ruleId) {
    return ledger.lastEvent(ruleId).filter(last -> last.action() == action).isPresent();
  }
}
