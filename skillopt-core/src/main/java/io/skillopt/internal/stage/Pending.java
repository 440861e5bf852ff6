package io.skillopt.internal.stage;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules that wait for the user, from every night: the ledger's, less those whose folder was
 * deleted, and those of the newest proposal that another program staged.
 */
public final class Pending {
  private final Host host;
  private final StagingArea area;
  private final Ledger ledger;
  private @Nullable SkilloptException problem;

  private Pending(Host host, Ledger ledger) {
    this.host = host;
    this.area = StagingArea.of(host);
    this.ledger = ledger;
  }

  public static Pending read(Host host) throws IOException {
    Pending pending = new Pending(host, Ledger.read(host));
    pending
        .ledger
        .pending()
        .removeIf(rule -> !Files.isDirectory(pending.area.folder(rule.folder())));
    try {
      pending.includeNewestForeign();
    } catch (SkilloptException e) {
      pending.problem = e;
    }
    return pending;
  }

  /** Each of SkillOpt-Sleep's proposals replaces those before it, so only the newest counts. */
  private void includeNewestForeign() throws IOException {
    for (Path night : area.nights()) {
      Optional<Ledger.Folder> known = ledger.folder(StagingArea.name(night));
      if (known.isPresent() ? known.get().foreign() : include(night)) {
        return;
      }
    }
  }

  /** Takes in a folder that the ledger does not know. Returns whether it ever held a proposal. */
  public boolean include(Path folder) throws IOException {
    if (ledger.folder(StagingArea.name(folder)).isPresent()) {
      return true;
    }
    ForeignNight night = ForeignNight.read(host, folder);
    if (night.proposes()) {
      Decisions decisions = new Decisions(ledger);
      ledger.folders().add(0, night.record());
      ledger
          .pending()
          .addAll(
              0,
              night.rules().stream()
                  .filter(
                      rule -> !decisions.isRefused(rule.id()) && !decisions.isPending(rule.id()))
                  .toList());
    }
    return night.proposes();
  }

  public Ledger ledger() {
    return ledger;
  }

  /** Returns the rules, oldest first. */
  public List<Proposal> rules() {
    return List.copyOf(ledger.pending());
  }

  /** Returns why the newest foreign proposal is not among the rules, if it was turned away. */
  public Optional<SkilloptException> problem() {
    return Optional.ofNullable(problem);
  }

  public boolean isForeign(Proposal rule) {
    return ledger.folder(rule.folder()).filter(Ledger.Folder::foreign).isPresent();
  }

  /**
   * Refuses rules whose folder is no longer what was staged. Adoption takes nothing from there, but
   * the user may have reviewed it.
   */
  public void verifyFolders(List<Proposal> rules) throws IOException {
    for (String name : rules.stream().map(Proposal::folder).distinct().toList()) {
      Map<String, String> hashes = ledger.folder(name).map(Ledger.Folder::hashes).orElse(Map.of());
      for (Map.Entry<String, String> staged : hashes.entrySet()) {
        Path file = area.folder(name).resolve(staged.getKey());
        if (!area.read(file).map(Hashes::sha256).equals(Optional.of(staged.getValue()))) {
          throw SkilloptException.refused(
              "adoption_refused",
              file + " changed since staging; delete its folder and run the night again");
        }
      }
    }
  }
}
