package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.operation.Result;
import io.skillopt.api.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code memory_index}, which is also the check of files edited by hand. */
final class IndexOperation {
  private static final int MAX_WARNINGS = 20;
  private static final Pattern MISTYPED_HEADING = Pattern.compile("\\n(\\h+##|##[^# \\n])");

  private IndexOperation() {}

  static Result rebuild(Call call) throws IOException {
    for (String namespace : call.layers().names()) {
      call.store().rebuildIndex(namespace);
    }
    String index = call.index();
    List<MemoryEntry> entries = call.layers().visible();
    List<String> facts = Call.liveNames(entries, MemoryEntry.FACT);
    List<String> sops = Call.liveNames(entries, MemoryEntry.SOP);
    Map<String, Object> data = call.data();
    data.putAll(call.sizeOf(index));
    data.put("facts", facts);
    data.put("sops", sops);
    List<String> warnings = new ArrayList<>(call.warningsAbout(index));
    List<String> unproven = new ArrayList<>();
    Redactor redactor = call.context().redactor();
    for (MemoryEntry entry : call.layers().all()) {
      if (Principles.partWithSecret(entry, redactor).isPresent()) {
        warnings.add(label(entry, redactor) + " holds a secret; take it out by hand");
      } else if (!Lookup.isSop(entry) && MISTYPED_HEADING.matcher(entry.evidence()).find()) {
        warnings.add(
            label(entry, redactor) + " runs on past a heading; start that line with \"## \"");
      } else if (!entry.isArchived() && !Principles.hasEvidence(entry)) {
        unproven.add(label(entry, redactor) + " has no evidence");
      }
    }
    warnings.addAll(unproven);
    if (warnings.size() > MAX_WARNINGS) {
      int more = warnings.size() - MAX_WARNINGS;
      warnings.subList(MAX_WARNINGS, warnings.size()).clear();
      warnings.add("and " + more + " more");
    }
    String text =
        "Rebuilt the index of namespace %s. Facts: %s, SOPs: %s, lines: %s."
            .formatted(call.layers(), facts.size(), sops.size(), index.lines().count());
    return Call.withWarnings(data, text, warnings);
  }

  private static String label(MemoryEntry entry, Redactor redactor) {
    return "the %s \"%s\""
        .formatted(entry.type(), redactor.redact(entry.name()).cut(Principles.MAX_TOPIC));
  }
}
