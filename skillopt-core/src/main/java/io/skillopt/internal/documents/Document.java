package io.skillopt.internal.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A live document as it was read. Immutable; applying edits writes nothing. A patch changes the
 * managed block, with the description of a skill that skillopt itself created, or else one
 * hand-written item.
 */
public final class Document {
  /** The largest document, in bytes. */
  public static final int MAX_BYTES = 8 << 20;

  private static final int MAX_STANDING_RULE = 600;
  private static final int MAX_PROCEDURE = 1500;

  private final Target target;
  private final byte[] bytes;
  private final MarkedText parts;

  private Document(Target target, byte[] bytes) {
    this.target = target;
    this.bytes = bytes;
    this.parts = MarkedText.of(target.path(), bytes);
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
    return block().rules().stream().map(Block.Bullet::text).toList();
  }

  /** Returns all the text outside the block. */
  public String handWritten() {
    return withoutBom(MarkedText.text(parts.head() + parts.tail()));
  }

  /** Returns the bullets, paragraphs and other lines outside the block, each on one line. */
  public List<String> handWrittenItems() {
    return Stream.of(parts.head(), parts.tail())
        .flatMap(raw -> HandWritten.items(raw).stream())
        .map(HandWritten.Item::text)
        .toList();
  }

  /** Returns whether a sentence could take the place of a hand-written item. */
  public boolean isProse(String text) {
    return Stream.of(parts.head(), parts.tail())
        .flatMap(raw -> HandWritten.items(raw).stream())
        .anyMatch(item -> item.prose() && item.text().equals(text));
  }

  /** Returns the one hand-written item that a text is, with or without its list marker. */
  public Optional<String> handWrittenItem(String text) {
    String words = RuleText.oneLine(text).replaceFirst("^(?:[-*+]|\\d+[.)]) ", "");
    List<String> same = handWrittenItems().stream().filter(words::equalsIgnoreCase).toList();
    return same.size() == 1 ? Optional.of(same.get(0)) : Optional.empty();
  }

  /** Returns a hash of the block's words, which line ends and blank lines do not change. */
  public String blockHash() {
    return Hashes.sha256(RuleText.oneLine(String.join("\n", block().lines())));
  }

  /** Returns whether the block has this rule, whatever its letter case and spacing. */
  public boolean has(String rule) {
    return block().has(rule);
  }

  /** Returns whether a rule or a hand-written item has just these words. */
  public boolean says(String rule) {
    return has(rule) || handWrittenItems().stream().anyMatch(item -> Wording.isSame(item, rule));
  }

  /** Returns the one rule that a replacement or deletion means, if there is exactly one. */
  public Optional<String> anchored(Patch patch) {
    List<Block.Bullet> matches = matches(block(), patch);
    return matches.size() == 1 ? Optional.of(matches.get(0).text()) : Optional.empty();
  }

  /** Returns why an edit cannot be made to this document, if it cannot. */
  public Optional<String> objection(Patch patch, int maxRules) {
    boolean rewrite = patch.op() == Patch.Op.REWRITE;
    int matches =
        rewrite
            ? Collections.frequency(handWrittenItems(), patch.anchor())
            : matches(block(), patch).size();
    if (patch.op() != Patch.Op.ADD && matches != 1) {
      return Optional.of(
          "unmatched: its anchor fits "
              + (matches == 0 ? "no" : "more than one")
              + (rewrite ? " hand-written line" : " learned rule"));
    }
    if (patch.removes()) {
      return Optional.empty();
    }
    int limit = target.isSkill() ? MAX_PROCEDURE : MAX_STANDING_RULE;
    if (patch.content().length() > limit) {
      return Optional.of("too long: a rule here has at most " + limit + " characters");
    }
    if (patch.content().isBlank()) {
      return Optional.of("unmatched: the rule is empty");
    }
    if (patch.content().contains("[REDACTED")) {
      return Optional.of("unsafe: it quotes a redacted secret");
    }
    if (says(patch.content())) {
      return Optional.of("duplicate: the rule is already there");
    }
    if (patch.op() == Patch.Op.ADD && rules().size() >= maxRules) {
      return Optional.of(
          "over the cap: max_rules is " + maxRules + "; raise it or run `skillopt prune`");
    }
    return danger(patch).map(reason -> "unsafe: " + reason);
  }

  /** Returns the document after these edits. One that is unsafe or matches nothing is left out. */
  public Document apply(List<Patch> patches) {
    Block block = block();
    List<Patch> safe = patches.stream().filter(patch -> danger(patch).isEmpty()).toList();
    MarkedText text = parts;
    for (Patch patch : safe) {
      block = edited(block, patch);
      if (patch.op() == Patch.Op.REWRITE) {
        text = text.outside(raw -> HandWritten.rewrite(raw, patch.anchor(), patch.content()));
      }
    }
    if (block.lines().equals(block().lines())) {
      byte[] rewritten = text.bytes();
      return Arrays.equals(rewritten, parts.bytes()) ? this : new Document(target, rewritten);
    }
    String header =
        target.kind() == Target.Kind.SKILL
            ? SkillHeader.create(target.name())
            : MarkedText.raw(target.header());
    MarkedText base =
        text().isBlank() && !header.isEmpty() ? new MarkedText(header, null, "", "\n") : text;
    return described(base.with(block), safe);
  }

  /** Returns the additions and deletions that would give this document the other's rules. */
  public List<Patch> editsTo(Document other) {
    Stream<Patch> deletions =
        rules().stream()
            .filter(rule -> !other.has(rule))
            .map(rule -> new Patch(target, Patch.Op.DELETE, "", rule, "", ""));
    Stream<Patch> additions =
        other.rules().stream().filter(rule -> !has(rule)).map(rule -> Patch.add(target, rule, ""));
    return Stream.concat(deletions, additions).toList();
  }

  /** Takes back the change from {@code before} to {@code after}, and keeps what was done since. */
  public Document undo(Document before, Document after) {
    if (Arrays.equals(bytes, after.bytes)) {
      return before;
    }
    Document undone = undoBlock(before, after);
    Document expected = after.undoBlock(before, after);
    if (before.bytes.length == 0 || expected.handWrittenItems().equals(before.handWrittenItems())) {
      return undone;
    }
    return new Document(
        target, HandWritten.merge(undone.raw(), expected.raw(), before.raw()).getBytes(ISO_8859_1));
  }

  /** Returns the document without its block, if that holds nothing but our own heading. */
  public Document withoutEmptyBlock() {
    return parts.block() != null && parts.block().equals(Block.NEW)
        ? new Document(
            target,
            parts.withoutBlock(new MarkedText(parts.newline(), null, "", parts.newline())).bytes())
        : this;
  }

  private String raw() {
    return new String(bytes, ISO_8859_1);
  }

  private Document undoBlock(Document before, Document after) {
    if (before.blockHash().equals(after.blockHash())) {
      return this;
    }
    if (!blockHash().equals(after.blockHash())) {
      return apply(after.editsTo(before));
    }
    return before.parts.block() == null
        ? new Document(target, parts.withoutBlock(before.parts).bytes())
        : described(parts.with(before.block()), List.of());
  }

  private Document described(MarkedText changed, List<Patch> patches) {
    MarkedText result =
        target.kind() == Target.Kind.SKILL
            ? SkillHeader.refresh(changed, block(), patches)
            : changed;
    return new Document(target, result.bytes());
  }

  private static Block edited(Block block, Patch patch) {
    boolean fresh = !patch.content().isBlank() && !block.has(patch.content());
    List<Block.Bullet> matches = matches(block, patch);
    return switch (patch.op()) {
      case ADD -> fresh ? block.add(patch.content()) : block;
      case REPLACE ->
          fresh && matches.size() == 1 ? block.replace(matches.get(0), patch.content()) : block;
      case DELETE -> matches.size() == 1 ? block.delete(matches.get(0)) : block;
      case REWRITE -> block;
    };
  }

  private static List<Block.Bullet> matches(Block block, Patch patch) {
    boolean byContent = patch.op() == Patch.Op.DELETE && patch.anchor().isBlank();
    return block.matching(byContent ? patch.content() : patch.anchor());
  }

  private static Optional<String> danger(Patch patch) {
    return patch.removes()
        ? Optional.empty()
        : RuleText.danger(patch.content()).or(() -> RuleText.danger(patch.triggers()));
  }

  private Block block() {
    return Objects.requireNonNullElse(parts.block(), Block.NEW);
  }

  private static String withoutBom(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
