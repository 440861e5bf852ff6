package io.skillopt.internal.peer;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.adopt.Transaction;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Target;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The backups and receipts that an adoption leaves in a staging folder, as SkillOpt-Sleep does. */
public final class Receipts implements Transaction.Companion {
  private static final String MANAGED = "adopted_legacy.json";
  private static final String SKILLS = "adopted_skills.json";

  private final StagingArea area;

  public Receipts(StagingArea area) {
    this.area = area;
  }

  /** Returns the receipts for the user's own skills, or for the managed documents. */
  public List<Node> read(Path folder, boolean ownSkills) throws IOException {
    Optional<byte[]> bytes = area.read(folder.resolve(ownSkills ? SKILLS : MANAGED));
    try {
      return bytes.isEmpty()
          ? List.of()
          : Json.parse(bytes.get()).items().stream().filter(it -> !livePath(it).isEmpty()).toList();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      // The ledger is the record. A receipt is a courtesy, and the next adoption writes it anew.
      return List.of();
    }
  }

  /** Returns whether anything of this night was adopted. */
  public boolean exist(Path folder) throws IOException {
    return !read(folder, false).isEmpty() || !read(folder, true).isEmpty();
  }

  /** Copies a file's old contents to its night's folder, if that is still there. */
  @Override
  public void backUp(Decision decision, FileChange change, byte[] contents) throws IOException {
    if (isStaged(decision, change)) {
      area.write(backup(decision, change), contents);
    }
  }

  private boolean isStaged(Decision decision, FileChange change) {
    return Files.exists(folder(decision, change).resolve(Manifest.FILE));
  }

  /** Returns where an adoption keeps a file's old contents. It never replaces another backup. */
  private Path backup(Decision decision, FileChange change) throws IOException {
    Path backups = folder(decision, change).resolve("backup");
    Path plain =
        switch (change.target().kind()) {
          case MEMORY, PERSONAL -> backups.resolve(change.target().name());
          case SKILL -> backups.resolve("SKILL.md");
          case OWN_SKILL ->
              backups.resolve("skills").resolve(change.target().name()).resolve("SKILL.md");
        };
    boolean taken =
        area.read(plain).filter(old -> !Hashes.sha256(old).equals(change.before())).isPresent();
    return taken
        ? plain.resolveSibling(plain.getFileName() + "." + change.before().substring(0, 8))
        : plain;
  }

  public Map<String, @Nullable Object> receipt(Decision decision, FileChange change)
      throws IOException {
    Target target = change.target();
    String path = target.path().toString();
    Map<String, @Nullable Object> receipt =
        target.kind() == Target.Kind.OWN_SKILL
            ? Json.object("skill_name", target.name(), "live_skill_path", path)
            : Json.object("target", target.isSkill() ? "skill" : "memory", "live_path", path);
    receipt.put("sha256_before", change.before());
    receipt.put("sha256_after", change.after());
    receipt.put(
        "backup_path", change.before().isEmpty() ? "" : backup(decision, change).toString());
    return receipt;
  }

  /** Writes an adoption's receipts, or takes them away for a rollback. It may be repeated. */
  @Override
  public void acknowledge(Decision decision) throws IOException {
    for (FileChange change : decision.files()) {
      Path folder = folder(decision, change);
      if (!isStaged(decision, change)) {
        continue;
      }
      area.refuseLinks(folder);
      boolean ownSkill = change.target().kind() == Target.Kind.OWN_SKILL;
      List<Node> receipts = new ArrayList<>(read(folder, ownSkill));
      receipts.removeIf(receipt -> livePath(receipt).equals(change.target().path().toString()));
      if (decision.isAdoption()) {
        receipts.add(new Node(receipt(decision, change)));
      }
      Path file = folder.resolve(ownSkill ? SKILLS : MANAGED);
      if (receipts.isEmpty()) {
        Files.deleteIfExists(file);
      } else {
        area.write(file, Json.pretty(receipts));
      }
    }
  }

  public static String livePath(Node entry) {
    return entry.get(entry.get("live_path").isPresent() ? "live_path" : "live_skill_path").text();
  }

  /** Returns the newest night that had a rule for this file. */
  private Path folder(Decision decision, FileChange change) {
    return area.folder(
        decision.rules().stream()
            .filter(rule -> rule.realPath().equals(change.realPath()))
            .reduce((first, last) -> last)
            .orElseThrow()
            .folder());
  }
}
