package io.skillopt.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.io.Hashes;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A live document as it was read. Immutable; applying edits writes nothing. Edits change only the
 * managed block, and the description of a skill that skillopt itself created.
 */
public final class Document {
  /** The largest document, in bytes. */
  public static final int MAX_BYTES = 8 << 20;

  private static final int MAX_STANDING_RULE = 600;
  private static final int MAX_PROCEDURE = 1500;

  private final Target target;
  private final byte[] bytes;
  private final Parts parts;

  private Document(Target target, byte[] bytes) {
    this.target = target;
    this.bytes = bytes;
    this.parts = Parts.of(target.path(), bytes);
  }

  /**
   * Reads a document. An absent file is an empty one.
   *
   * @throws SkilloptException if it cannot be read, or its markers do not pair up
   */
  public static Document read(Target target) {
    Path file = target.path();
    try {
      if (!Files.exists(file)) {
        return of(target, new byte[0]);
      }
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
        throw SkilloptException.refused(
            "invalid_document", file + " must be a text file of at most 8 MB");
      }
      return of(target, Files.readAllBytes(file));
    } catch (IOException e) {
      throw SkilloptException.failed(
          "unreadable_document", "cannot read " + file + "; check its permissions", e);
    }
  }

  public static Document of(Target target, byte[] bytes) {
    return new Document(target, bytes.clone());
  }

  public Target target() {
    return target;
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** Returns the whole text, without a BOM. It is not redacted. */
  public String text() {
    return withoutBom(new String(bytes, UTF_8));
  }

  /** Returns the learned rules, in order. */
  public List<String> rules() {
    return block().rules().stream().map(Block.Rule::text).toList();
  }

  /** Returns all the text outside the block. */
  public String handWritten() {
    return withoutBom(Parts.text(parts.head() + parts.tail()));
  }

  /** Returns a hash of the block's words, which line ends and blank lines do not change. */
  public String blockHash() {
    return Hashes.sha256(RuleText.oneLine(String.join("\n", block().lines())));
  }

  /** Returns whether the block has this rule, whatever its letter case and spacing. */
  public boolean has(String rule) {
    return block().has(rule);
  }

  /** Returns the one rule that a replacement or deletion means, if there is exactly one. */
  public Optional<String> anchored(Edit edit) {
    List<Block.Rule> matches = matches(block(), edit);
    return matches.size() == 1 ? Optional.of(matches.get(0).text()) : Optional.empty();
  }

  /** Returns why an edit cannot be made to this document, if it cannot. */
  public Optional<String> objection(Edit edit, int maxRules) {
    int matches = matches(block(), edit).size();
    if (edit.op() != Edit.Op.ADD && matches != 1) {
      return Optional.of(
          "unmatched: its anchor fits "
              + (matches == 0 ? "no" : "more than one")
              + " learned rule");
    }
    if (edit.op() == Edit.Op.DELETE) {
      return Optional.empty();
    }
    int limit = target.kind() == Target.Kind.MEMORY ? MAX_STANDING_RULE : MAX_PROCEDURE;
    if (edit.content().length() > limit) {
      return Optional.of("too long: a rule here has at most " + limit + " characters");
    }
    if (edit.content().isBlank()) {
      return Optional.of("unmatched: the rule is empty");
    }
    if (edit.content().contains("[REDACTED")) {
      return Optional.of("unsafe: it quotes a redacted secret");
    }
    if (has(edit.content())) {
      return Optional.of("duplicate: the rule is already there");
    }
    if (edit.op() == Edit.Op.ADD && rules().size() >= maxRules) {
      return Optional.of(
          "over the cap: max_rules is " + maxRules + "; raise it or run `skillopt prune`");
    }
    return danger(edit).map(reason -> "unsafe: " + reason);
  }

  /** Returns the document after these edits. One that is unsafe or matches nothing is left out. */
  public Document apply(List<Edit> edits) {
    Block block = block();
    List<Edit> safe = edits.stream().filter(edit -> danger(edit).isEmpty()).toList();
    for (Edit edit : safe) {
      block = edited(block, edit);
    }
    if (block.equals(block())) {
      return this;
    }
    boolean newSkill = target.kind() == Target.Kind.SKILL && text().isBlank();
    Parts base = newSkill ? new Parts(SkillHeader.create(target.name()), null, "", "\n") : parts;
    return described(base.with(block), safe);
  }

  /** Returns the additions and deletions that would give this document the other's rules. */
  public List<Edit> editsTo(Document other) {
    Stream<Edit> deletions =
        rules().stream()
            .filter(rule -> !other.has(rule))
            .map(rule -> new Edit(target, Edit.Op.DELETE, "", rule, "", ""));
    Stream<Edit> additions =
        other.rules().stream().filter(rule -> !has(rule)).map(rule -> Edit.add(target, rule, ""));
    return Stream.concat(deletions, additions).toList();
  }

  /** Takes back the change from {@code before} to {@code after}, and keeps what was done since. */
  public Document undo(Document before, Document after) {
    if (Arrays.equals(bytes, after.bytes)) {
      return before;
    }
    if (!blockHash().equals(after.blockHash())) {
      return apply(after.editsTo(before));
    }
    return before.parts.block() == null
        ? new Document(target, parts.withoutBlock(before.parts).bytes())
        : described(parts.with(before.block()), List.of());
  }

  private Document described(Parts changed, List<Edit> edits) {
    Parts result =
        target.kind() == Target.Kind.SKILL ? SkillHeader.refresh(changed, block(), edits) : changed;
    return new Document(target, result.bytes());
  }

  private static Block edited(Block block, Edit edit) {
    boolean fresh = !edit.content().isBlank() && !block.has(edit.content());
    List<Block.Rule> matches = matches(block, edit);
    return switch (edit.op()) {
      case ADD -> fresh ? block.add(edit.content()) : block;
      case REPLACE ->
          fresh && matches.size() == 1 ? block.replace(matches.get(0), edit.content()) : block;
      case DELETE -> matches.size() == 1 ? block.delete(matches.get(0)) : block;
    };
  }

  private static List<Block.Rule> matches(Block block, Edit edit) {
    boolean byContent = edit.op() == Edit.Op.DELETE && edit.anchor().isBlank();
    return block.matching(byContent ? edit.content() : edit.anchor());
  }

  private static Optional<String> danger(Edit edit) {
    return edit.op() == Edit.Op.DELETE
        ? Optional.empty()
        : RuleText.danger(edit.content()).or(() -> RuleText.danger(edit.triggers()));
  }

  private Block block() {
    return Objects.requireNonNullElse(parts.block(), Block.NEW);
  }

  private static String withoutBom(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
