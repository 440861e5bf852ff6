package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.memory.Origins;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What may not be remembered. Refusals never quote the text they refuse. */
final class Principles {
  static final int MAX_TOPIC = 120;
  static final int MAX_FACT = 4_000;
  static final int MAX_SOP = 16_000;
  static final int MAX_EVIDENCE = 2_000;

  private static final Set<String> NO_EVIDENCE =
      Set.of(
          "",
          "na",
          "none",
          "nil",
          "null",
          "undefined",
          "todo",
          "tbd",
          "unknown",
          "unverified",
          "untested",
          "notverified",
          "nottested",
          "noevidence",
          "guess",
          "无",
          "暂无",
          "未验证",
          "没有");

  private Principles() {}

  /** Refuses an entry that has no evidence, holds a secret, is too long or has a bad topic. */
  static void enforce(MemoryEntry entry, Redactor redactor) {
    limit("topic", entry.topic(), MAX_TOPIC);
    limit("content", entry.content(), Lookup.isSop(entry) ? MAX_SOP : MAX_FACT);
    limit("evidence", entry.evidence(), MAX_EVIDENCE);
    if (entry.topic().isBlank() || entry.content().isBlank()) {
      throw SkilloptException.refused("invalid_argument", "topic and content must not be blank");
    }
    if (!entry.topic().matches("[^\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]*")
        || entry.topic().contains("<!--")
        || !entry.topic().equals(entry.topic().strip())) {
      throw SkilloptException.refused(
          "invalid_argument", "topic must be one line of plain text, with no <!-- in it");
    }
    if (!hasEvidence(entry)) {
      throw SkilloptException.refused(
          "memory_no_evidence",
          "no execution, no memory: give as evidence what you ran and what it showed");
    }
    Optional<String> secret = partWithSecret(entry, redactor);
    if (secret.isPresent()) {
      throw SkilloptException.refused(
          "memory_secret",
          "the "
              + secret.get()
              + " holds a secret, so nothing was written; say where it is kept instead");
    }
  }

  static boolean hasEvidence(MemoryEntry entry) {
    return !NO_EVIDENCE.contains(
        entry.evidence().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", ""));
  }

  static Optional<String> partWithSecret(MemoryEntry entry, Redactor redactor) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("topic", entry.topic());
    // A bare value is known for a secret only by the topic it is filed under.
    boolean bareValue = entry.content().matches("(- )?[^\\s/]+");
    String value = entry.content().replaceFirst("^- ", "");
    parts.put("content", bareValue ? entry.topic() + ": " + value : entry.content());
    parts.put("evidence", entry.evidence());
    parts.put("source or related topics", notes(entry).values().toString());
    return parts.entrySet().stream()
        .filter(part -> !redactor.find(part.getValue()).isEmpty())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Returns the attributes without our own notes, which are no model's business and no secret. */
  static Map<String, Object> notes(MemoryEntry entry) {
    Map<String, Object> notes = new LinkedHashMap<>(entry.attributes());
    notes.keySet().removeAll(Origins.NOTES);
    notes.remove(Checkout.MARKS);
    return notes;
  }

  private static void limit(String part, String text, int max) {
    int length = text.codePointCount(0, text.length());
    if (length > max) {
      throw SkilloptException.refused(
          "memory_too_long",
          part + " has " + length + " characters and may have " + max + "; shorten it");
    }
  }
}
