package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.operation.Catalog;
import io.skillopt.internal.stage.Event;
import io.skillopt.internal.stage.Proposal;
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

  /** Brings the memory in line with a committed event. It may be repeated. */
  static void follow(Host host, Event event) throws IOException {
    for (Proposal rule : event.rules()) {
      Map<String, String> settings = rule.sop();
      if (settings == null) {
        continue;
      }
      Map<String, Object> arguments =
          new HashMap<>(Map.of("entry_type", MemoryEntry.SOP, "topic", topic(rule)));
      if (event.isAdoption()) {
        arguments.put("content", rule.edit().content());
        arguments.put(
            "evidence", "Passed skillopt's gate in " + rule.folder() + ": " + rule.evidence());
      }
      try (Host asStaged = host.with(settings)) {
        operation(asStaged, event.isAdoption() ? "memory_write" : "memory_archive")
            .callAsOperator(arguments);
      } catch (SkilloptException e) {
        host.warn("the memory was not changed for " + rule.id() + ": " + e.getMessage());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }

  /** The id keeps it apart from every SOP that someone else wrote. */
  private static String topic(Proposal rule) {
    Edit edit = rule.edit();
    String subject = RuleText.oneLine(edit.triggers().isBlank() ? edit.content() : edit.triggers());
    return RuleText.clip(subject, TOPIC_LENGTH) + " " + rule.id();
  }

  private static Operation operation(Host host, String name) {
    return Catalog.all(host).stream()
        .filter(operation -> operation.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.failed(
                    "no_memory", "stage_sops needs the memory plugin, which is not installed"));
  }
}
