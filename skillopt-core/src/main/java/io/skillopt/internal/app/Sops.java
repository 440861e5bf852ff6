package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.settings.Keys;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Carries adopted procedures into the memory, and archives them on rollback. It goes through the
 * memory's own operations, which choose the namespace, check the entry and bring the index up to
 * date.
 */
final class Sops {
  private static final int TOPIC_LENGTH = 60;

  private Sops() {}

  /**
   * Brings the memory in line with a decision, or takes that back. It may be repeated.
   *
   * @throws SkilloptException if the memory refuses an SOP that is being adopted
   */
  static void follow(Host host, Decision decision, boolean forward) throws IOException {
    boolean declined =
        host.explicitSettings().containsKey(Keys.STAGE_SOPS.key())
            && !host.context().get(Keys.STAGE_SOPS);
    boolean write = decision.isAdoption() == forward;
    for (Rule rule : decision.rules()) {
      Map<String, String> settings = rule.staged().sop();
      if (settings == null || (declined && write)) {
        continue;
      }
      Map<String, Object> arguments =
          new HashMap<>(Map.of("entry_type", MemoryEntry.SOP, "topic", topic(rule)));
      if (write) {
        arguments.put("content", rule.patch().content());
        arguments.put(
            "evidence", "Passed skillopt's gate in " + rule.folder() + ": " + rule.evidence());
      }
      try (Host asStaged = host.with(settings)) {
        PluginOperations.named(asStaged, write ? "memory_write" : "memory_archive")
            .orElseThrow(
                () ->
                    SkilloptException.refused(
                        "no_memory", "stage_sops needs the memory plugin, which is not installed"))
            .callAsOperator(arguments);
      } catch (SkilloptException e) {
        if (write && forward) {
          throw SkilloptException.failed(
              "adoption_failed",
              "nothing was adopted: the memory refused the SOP of "
                  + rule.id()
                  + " ("
                  + e.getMessage()
                  + "); pass --stage-sops=false to adopt the rule alone",
              e);
        }
        if (forward) {
          host.warn("the memory was not changed for " + rule.id() + ": " + e.getMessage());
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }

  /** Returns whether an entry is the SOP that a rule's adoption wrote. */
  static boolean isOf(String ruleId, MemoryEntry entry) {
    return entry.type().equals(MemoryEntry.SOP) && entry.topic().endsWith(" " + ruleId);
  }

  /** The id keeps it apart from every SOP that someone else wrote. */
  private static String topic(Rule rule) {
    Patch patch = rule.patch();
    String subject =
        RuleText.oneLine(patch.triggers().isBlank() ? patch.content() : patch.triggers());
    return RuleText.clip(subject, TOPIC_LENGTH) + " " + rule.id();
  }
}
