package io.skillopt.internal.stage;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.document.Links;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leaves a night's reports and proposal in a folder of the project. It changes no live file. */
public final class Staging {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

  private final Host host;
  private final NightReport night;
  private final StagingArea area;
  private final Ledger ledger;

  private Staging(Host host, NightReport night, Ledger ledger) {
    this.host = host;
    this.night = night;
    this.area = StagingArea.of(host);
    this.ledger = ledger;
  }

  /** Stages a night and returns its folder. The caller holds the project's lock. */
  public static Path stage(Host host, NightReport night, String evidenceJsonl) throws IOException {
    return new Staging(host, night, Pending.read(host).ledger()).write(evidenceJsonl);
  }

  private Path write(String evidenceJsonl) throws IOException {
    area.refuseLinks(area.root());
    Path folder = freeFolder();
    List<Proposal> tonight = proposals(StagingArea.name(folder));
    ledger.pending().removeIf(earlier -> isOvertaken(earlier, tonight));
    List<Edit> earlier = ledger.pending().stream().map(Proposal::edit).toList();
    ledger.pending().addAll(tonight);

    Map<String, String> hashes = new LinkedHashMap<>();
    try {
      Set<String> staged = tonight.stream().map(Proposal::id).collect(Collectors.toSet());
      for (Map.Entry<String, String> report :
          Reports.files(host.context(), night, folder, staged, earlier).entrySet()) {
        area.write(folder.resolve(report.getKey()), report.getValue());
      }
      if (!evidenceJsonl.isEmpty()) {
        area.write(folder.resolve("evidence.jsonl"), evidenceJsonl);
      }
      for (Map.Entry<String, byte[]> file : Manifest.files(night, tonight).entrySet()) {
        area.write(folder.resolve(file.getKey()), file.getValue());
        hashes.put(file.getKey(), Hashes.sha256(file.getValue()));
      }
      ledger
          .folders()
          .add(new Ledger.Folder(StagingArea.name(folder), false, hashes, List.copyOf(staged)));
      ledger.save();
    } catch (IOException e) {
      area.delete(folder);
      throw SkilloptException.failed(
          "staging_refused",
          "cannot stage in "
              + area.root()
              + " ("
              + e.getMessage()
              + "); check the free space and permissions",
          e);
    }
    area.markLatest(folder);
    prune(folder);
    return folder;
  }

  private Path freeFolder() {
    String stamp = STAMP.format(night.time().atZone(host.context().clock().getZone()));
    String name = stamp;
    for (int count = 2; isTaken(name); count++) {
      name = stamp + "-" + count;
    }
    return area.folder(name);
  }

  private boolean isTaken(String name) {
    return ledger.folder(name).isPresent()
        || Files.exists(area.folder(name), LinkOption.NOFOLLOW_LINKS);
  }

  /** Returns tonight's edits that can still be made and that the user has not refused. */
  private List<Proposal> proposals(String folder) {
    Decisions decisions = new Decisions(ledger);
    Map<Path, Document> drafts = new HashMap<>();
    List<Proposal> proposals = new ArrayList<>();
    List<Trial> provenFirst =
        night.trials().stream()
            .filter(trial -> trial.outcome() != Trial.Outcome.REJECTED)
            .sorted(Comparator.comparing(trial -> trial.outcome() == Trial.Outcome.UNDECIDED))
            .toList();
    for (Trial trial : provenFirst) {
      for (Edit edit : trial.edits()) {
        Path file = Links.realPath(edit.target().path());
        Document live = Document.read(edit.target());
        Document draft = drafts.getOrDefault(file, live);
        boolean measuredForReal =
            night.simulated()
                && ledger.pending().stream()
                    .anyMatch(it -> it.id().equals(edit.id()) && !it.simulated());
        if (measuredForReal
            || decisions.isRefused(edit.id())
            || draft.objection(edit, Integer.MAX_VALUE).isPresent()) {
          continue;
        }
        drafts.put(file, draft.apply(List.of(edit)));
        proposals.add(
            new Proposal(
                edit,
                trial.outcome(),
                trial.reason(),
                trial.quotes().isEmpty() ? "" : trial.studyId(),
                folder,
                night.simulated(),
                file,
                live.blockHash(),
                host.context().get(Keys.MAX_RULES),
                isSop(trial, edit) ? memorySettings() : null));
      }
    }
    return proposals;
  }

  /** A simulation is no evidence, so it never makes a memory. */
  private boolean isSop(Trial trial, Edit edit) {
    return host.context().get(Keys.STAGE_SOPS)
        && !night.simulated()
        && trial.outcome() == Trial.Outcome.ACCEPTED
        && edit.op() != Edit.Op.DELETE
        && edit.target().kind() != Target.Kind.MEMORY;
  }

  private Map<String, String> memorySettings() {
    Map<String, String> settings = new TreeMap<>();
    host.explicitSettings().forEach((key, value) -> settings.put(key, value.toString()));
    settings.keySet().removeIf(key -> !key.startsWith("memory_"));
    return settings;
  }

  /**
   * A later verdict replaces the earlier one on the same rule, and a new wording replaces an
   * unproven rule for the same correction. A simulation replaces nothing real, and gives way to the
   * first real proposal.
   */
  private boolean isOvertaken(Proposal earlier, List<Proposal> tonight) {
    if (night.simulated() && !earlier.simulated()) {
      return false;
    }
    boolean judgedAgain =
        night.trials().stream()
            .flatMap(trial -> trial.edits().stream())
            .anyMatch(edit -> edit.id().equals(earlier.id()));
    boolean reworded =
        earlier.isUnproven()
            && !earlier.studyId().isEmpty()
            && tonight.stream().anyMatch(rule -> rule.studyId().equals(earlier.studyId()));
    return judgedAgain
        || reworded
        || (earlier.simulated() && !night.simulated() && !tonight.isEmpty());
  }

  /**
   * Deletes our oldest folders, but none that is pending or that an adoption in force came from.
   */
  private void prune(Path tonight) {
    Set<String> needed =
        Stream.concat(
                ledger.pending().stream(),
                ledger.adoptions().stream().flatMap(event -> event.rules().stream()))
            .map(Proposal::folder)
            .collect(Collectors.toSet());
    List<Ledger.Folder> settled =
        ledger.folders().stream()
            .filter(folder -> !folder.foreign() && !needed.contains(folder.name()))
            .toList();
    int excess = settled.size() - host.context().get(Keys.KEEP_NIGHTS);
    try {
      for (Ledger.Folder folder : settled.subList(0, Math.max(0, excess))) {
        area.delete(area.folder(folder.name()));
        ledger.folders().remove(folder);
      }
      if (excess > 0) {
        ledger.save();
      }
    } catch (IOException e) {
      host.warn("cannot prune the folders beside " + tonight + ": " + e.getMessage());
    }
  }
}
