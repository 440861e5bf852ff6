package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules that wait for the user, from every night, with those of the newest proposal that
 * another program staged.
 */
public final class PendingRules {
  /** Reads a staging folder that the rule book does not know. */
  @FunctionalInterface
  public interface ForeignReader {
    /** Returns what it proposes, or empty if it never held a proposal. */
    Optional<Foreign> read(Path folder) throws IOException;
  }

  /** Another program's proposal. */
  public record Foreign(RuleBook.Folder folder, List<Rule> rules) {}

  private final StagingArea area;
  private final RuleBook book;
  private final ForeignReader reader;
  private @Nullable SkilloptException problem;
  private boolean lapsed;

  private PendingRules(StagingArea area, RuleBook book, ForeignReader reader) {
    this.area = area;
    this.book = book;
    this.reader = reader;
  }

  public static PendingRules read(
      StagingArea area, RuleBook book, ForeignReader reader, Instant now) throws IOException {
    PendingRules pending = new PendingRules(area, book, reader);
    book.withdraw(
        rule -> pending.isForeign(rule) && !Files.isDirectory(area.folder(rule.folder())));
    int before = book.pending().size();
    book.lapse(now);
    pending.lapsed = book.pending().size() < before;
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
      Optional<RuleBook.Folder> known = book.folder(StagingArea.name(night));
      if (known.isPresent() ? known.get().foreign() : include(night)) {
        return;
      }
    }
  }

  /** Takes in a folder that the book does not know. Returns whether it ever held a proposal. */
  public boolean include(Path folder) throws IOException {
    if (book.folder(StagingArea.name(folder)).isPresent()) {
      return true;
    }
    Optional<Foreign> night = reader.read(folder);
    night.ifPresent(
        found -> {
          book.folders().add(0, found.folder());
          book.putFirst(
              found.rules().stream()
                  .filter(
                      rule ->
                          !book.is(Rule.State.REFUSED, rule.id())
                              && !book.is(Rule.State.OFFERED, rule.id()))
                  .toList());
        });
    return night.isPresent();
  }

  /** Returns whether an offer has lapsed since the book was last saved. */
  public boolean hasLapsed() {
    return lapsed;
  }

  public StagingArea area() {
    return area;
  }

  public RuleBook book() {
    return book;
  }

  /** Returns the rules, oldest first. */
  public List<Rule> rules() {
    return book.pending();
  }

  /** Returns why the newest foreign proposal is not among the rules, if it was turned away. */
  public Optional<SkilloptException> problem() {
    return Optional.ofNullable(problem);
  }

  public boolean isForeign(Rule rule) {
    return book.folder(rule.folder()).filter(RuleBook.Folder::foreign).isPresent();
  }

  /**
   * Refuses rules whose folder is no longer what was staged. Adoption takes nothing from there, but
   * the user may have reviewed it. A folder that is gone, as after {@code git clean}, is no
   * obstacle.
   */
  void verifyFolders(List<Rule> rules) throws IOException {
    for (String name :
        rules.stream()
            .map(Rule::folder)
            .distinct()
            .filter(name -> Files.exists(area.folder(name).resolve(StagingArea.MANIFEST)))
            .toList()) {
      Map<String, String> hashes = book.folder(name).map(RuleBook.Folder::hashes).orElse(Map.of());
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
