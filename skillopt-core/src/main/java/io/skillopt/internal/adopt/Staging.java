package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.settings.AdoptionOptions;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.Hashes;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Leaves a night's reports and offers in a folder of the project, and in the rule book. It changes
 * no live file.
 */
public final class Staging {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

  /** Writes the files of a night's folder. */
  public interface Contents {
    /**
     * Returns the reports by name.
     *
     * @param earlier rules of earlier nights that still wait for the user
     */
    Map<String, String> reports(
        NightReport night, Path folder, List<Rule> staged, List<Rule> earlier);

    /** Returns by name the files that must not change before adoption, the manifest last. */
    Map<String, byte[]> proposal(NightReport night, List<Rule> staged);
  }

  private final Workspace workspace;
  private final AdoptionOptions options;
  private final NightReport night;
  private final StagingArea area;
  private final RuleBook book;
  private final Path folder;
  private final List<Rule> tonight;
  private final Predicate<Rule> overtaken;

  /**
   * Works out what a night would stage. The caller holds the project's lock.
   *
   * @param agentOf gives by a lesson's id the source whose agent its rule is for; empty text means
   *     the first
   * @param unwanted tells the earlier offers that are no longer to be made
   */
  public Staging(
      Workspace workspace,
      AdoptionOptions options,
      PendingRules pending,
      NightReport night,
      UnaryOperator<String> agentOf,
      Predicate<Rule> unwanted) {
    this.workspace = workspace;
    this.options = options;
    this.night = night;
    area = pending.area();
    book = pending.book();
    folder = freeFolder();
    tonight = offers(agentOf);
    overtaken =
        earlier ->
            (earlier.simulated() || !night.simulated())
                && (unwanted.test(earlier) || isOvertaken(earlier));
  }

  /** Returns whether the user would find anything new, or a folder that is gone. */
  public boolean changesAnything() {
    Function<Rule, List<Object>> shown =
        rule -> List.of(rule.patch(), rule.outcome(), rule.evidence(), rule.blockHash());
    List<Rule> earlier = book.pending().stream().filter(overtaken).toList();
    return !earlier.stream()
            .map(shown)
            .collect(Collectors.toSet())
            .equals(tonight.stream().map(shown).collect(Collectors.toSet()))
        || !outdated().isEmpty()
        || earlier.stream().anyMatch(rule -> !Files.isDirectory(area.folder(rule.folder())));
  }

  /** Stages the night and returns its folder. */
  public Path write(Contents contents, String evidenceJsonl) throws IOException {
    area.refuseLinks(area.root());
    book.withdraw(overtaken);
    outdated()
        .forEach(
            rule ->
                book.follow(
                    rule.realPath(), rule.blockHash(), Document.read(rule.target()).blockHash()));
    List<Rule> earlier = book.pending();
    tonight.forEach(book::put);
    Map<String, String> hashes = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, String> report :
          contents.reports(night, folder, tonight, earlier).entrySet()) {
        area.write(folder.resolve(report.getKey()), report.getValue());
      }
      if (!evidenceJsonl.isEmpty()) {
        area.write(folder.resolve("evidence.jsonl"), evidenceJsonl);
      }
      for (Map.Entry<String, byte[]> file : contents.proposal(night, tonight).entrySet()) {
        area.write(folder.resolve(file.getKey()), file.getValue());
        hashes.put(file.getKey(), Hashes.sha256(file.getValue()));
      }
      book.folders()
          .add(
              new RuleBook.Folder(
                  StagingArea.name(folder),
                  false,
                  hashes,
                  tonight.stream().map(Rule::id).distinct().toList()));
      book.save();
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

  /** Returns the rolled-back rules whose block was edited since: no night offers them anew. */
  private List<Rule> outdated() {
    return book.pending().stream()
        .filter(
            rule ->
                book.isRolledBack(rule.id())
                    && !rule.blockHash().equals(Document.read(rule.target()).blockHash()))
        .toList();
  }

  private Path freeFolder() {
    String stamp = STAMP.format(night.time().atZone(workspace.clock().getZone()));
    String name = stamp;
    for (int count = 2; isTaken(name); count++) {
      name = stamp + "-" + count;
    }
    return area.folder(name);
  }

  private boolean isTaken(String name) {
    return book.folder(name).isPresent()
        || Files.exists(area.folder(name), LinkOption.NOFOLLOW_LINKS);
  }

  /** Returns tonight's patches that can still be made and that the user has not refused. */
  private List<Rule> offers(UnaryOperator<String> agentOf) {
    Map<Path, Document> drafts = new HashMap<>();
    List<Rule> offers = new ArrayList<>();
    for (Trial trial :
        night.trials().stream()
            .filter(Trial::isOffered)
            .sorted(Comparator.comparing(trial -> !trial.isKept()))
            .toList()) {
      for (Patch patch : trial.patches()) {
        Path file = Links.realPath(patch.target().path());
        Document live = Document.read(patch.target());
        Document draft = drafts.getOrDefault(file, live);
        Optional<Rule> earlier =
            book.pending().stream().filter(rule -> rule.id().equals(patch.id())).findFirst();
        boolean measuredForReal =
            night.simulated() && earlier.filter(rule -> !rule.simulated()).isPresent();
        if (measuredForReal
            || book.is(Rule.State.REFUSED, patch.textId())
            || draft.objection(patch, Integer.MAX_VALUE).isPresent()) {
          continue;
        }
        drafts.put(file, draft.apply(List.of(patch)));
        Optional<Rule> unchanged =
            earlier.filter(
                rule ->
                    rule.said() >= trial.sessions() && rule.outcome().isKept() == trial.isKept());
        offers.add(
            new Rule(
                patch,
                lessonOf(trial, patch),
                Rule.State.OFFERED,
                earlier.map(Rule::offered).orElse(night.time()),
                unchanged.map(Rule::since).orElse(night.time()),
                trial.sessions(),
                trial.outcome(),
                trial.reason(),
                new Rule.Staged(
                    StagingArea.name(folder),
                    agentOf.apply(trial.studyId()),
                    night.simulated(),
                    file,
                    live.blockHash(),
                    options.maxRules(),
                    isSop(trial, patch) ? options.sop().orElse(null) : null)));
      }
    }
    return offers;
  }

  private static String lessonOf(Trial trial, Patch patch) {
    if (trial.studyId().equals(Study.THUMBS_DOWN)) {
      return Study.thumbsDownLesson(patch);
    }
    return trial.quotes().isEmpty() ? "" : trial.studyId();
  }

  /** A simulation is no evidence, so it never makes a memory. */
  private boolean isSop(Trial trial, Patch patch) {
    return !night.simulated()
        && trial.outcome() == Trial.Outcome.ACCEPTED
        && !patch.removes()
        && patch.target().isSkill();
  }

  /**
   * A later verdict replaces the earlier one on the same rule, and a new wording replaces the
   * earlier offer for the same lesson. A simulation gives way to the first real proposal.
   */
  private boolean isOvertaken(Rule earlier) {
    boolean judgedAgain =
        night.trials().stream()
            .flatMap(trial -> trial.patches().stream())
            .anyMatch(patch -> patch.id().equals(earlier.id()));
    boolean reworded =
        !earlier.lesson().isEmpty()
            && tonight.stream().anyMatch(rule -> rule.lesson().equals(earlier.lesson()));
    return judgedAgain
        || reworded
        || (earlier.simulated() && !night.simulated() && !tonight.isEmpty());
  }

  /**
   * Deletes our oldest folders, but none that is pending or that an adoption in force came from.
   */
  private void prune(Path latest) {
    Set<String> needed =
        Stream.concat(
                book.pending().stream(),
                book.adoptions().stream().flatMap(decision -> decision.rules().stream()))
            .map(Rule::folder)
            .collect(Collectors.toSet());
    List<RuleBook.Folder> settled =
        book.folders().stream()
            .filter(folder -> !folder.foreign() && !needed.contains(folder.name()))
            .toList();
    int excess = settled.size() - options.keepNights();
    try {
      for (RuleBook.Folder folder : settled.subList(0, Math.max(0, excess))) {
        area.delete(area.folder(folder.name()));
        book.folders().remove(folder);
      }
      if (excess > 0) {
        book.save();
      }
    } catch (IOException e) {
      workspace.warn("cannot prune the folders beside " + latest + ": " + e.getMessage());
    }
  }
}
