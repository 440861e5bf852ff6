package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryHit;
import io.skillopt.api.memory.MemoryQuery;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.support.text.Sentences;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** {@code memory_list}, {@code memory_read} and {@code memory_search}. */
final class ReadOperations {
  private static final Set<String> INDEX_NAMES = Set.of("index", "index.txt", "l1", "索引");
  private static final int MAX_NAME = 1_000;
  private static final int MAX_HITS = 50;
  private static final int SNIPPET = 200;

  private ReadOperations() {}

  static Result list(Call call) throws IOException {
    List<MemoryEntry> entries = call.layers().visible();
    List<String> facts = Call.liveNames(entries, MemoryEntry.FACT);
    List<String> sops = Call.liveNames(entries, MemoryEntry.SOP);
    List<String> archived =
        entries.stream().filter(MemoryEntry::isArchived).map(MemoryEntry::name).toList();
    List<String> namespaces = call.namespaces();
    Map<String, Object> data = call.data();
    data.put("index_lines", (int) call.index().lines().count());
    data.put("facts", facts);
    data.put("sops", sops);
    data.put("archived_count", archived.size());
    data.put("namespaces", namespaces);
    List<String> others =
        namespaces.stream().filter(each -> !call.layers().names().contains(each)).toList();
    String text =
        "Namespace "
            + call.layers()
            + (entries.isEmpty() ? " is empty." : "")
            + section("Facts", facts)
            + section("SOPs", sops)
            + (archived.isEmpty() ? "" : "\nArchived: " + archived.size() + " (search finds them)")
            + section("Other namespaces", others);
    return Result.of(data, text);
  }

  private static String section(String title, List<String> names) {
    return names.isEmpty() ? "" : "\n" + title + ":\n  " + String.join("\n  ", names);
  }

  static Result read(Call call) throws IOException {
    String name = bounded(call, "name");
    String type = call.text("entry_type");
    List<MemoryEntry> matches = Lookup.toRead(call.layers().visible(), type, name);
    List<Map<String, Object>> found = new ArrayList<>();
    if (type.isEmpty() && INDEX_NAMES.contains(name.toLowerCase(Locale.ROOT))) {
      found.add(document(IndexFile.NAME, call.index()));
    }
    for (MemoryEntry entry : matches) {
      if (!entry.isArchived()) {
        call.store().countRead(entry);
        found.add(document(entry));
      }
    }
    Map<String, Object> data = call.data();
    data.put("name", name);
    if (found.isEmpty()) {
      data.putAll(document("", ""));
      data.put("not_found", true);
      data.put("archived", !matches.isEmpty());
      String text =
          matches.isEmpty()
              ? "Nothing has that name in namespace " + call.layers() + ". Try memory search."
              : "That entry is archived: memory history shows it, and memory rollback restores it.";
      return Result.of(data, text).withExitCode(call.arguments().isFromOperator() ? 1 : 0);
    }
    // One name can mean the index, a fact and an SOP. None may hide another.
    data.putAll(found.get(0));
    StringBuilder text = new StringBuilder(printed(call, data));
    for (Map<String, Object> other : found.subList(1, found.size())) {
      data.put("also", found.subList(1, found.size()));
      text.append("\n\nThe ").append(other.get("entry_type")).append(" of the same name:\n");
      text.append(printed(call, other));
    }
    return Result.of(data, text.toString());
  }

  /** A model may be given only the text, and needs the revision for a write that checks it. */
  private static String printed(Call call, Map<String, Object> document) {
    String content = String.valueOf(document.get("content"));
    if (!document.containsKey("revision")) {
      return IndexFile.inEnglish(content).stripTrailing();
    }
    return Body.inEnglish(content).stripTrailing()
        + (call.arguments().isFromOperator() ? "" : "\n\nRevision: " + document.get("revision"));
  }

  private static Map<String, Object> document(String source, String content) {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("source", source);
    document.put("content", content);
    return document;
  }

  private static Map<String, Object> document(MemoryEntry entry) {
    Map<String, Object> meta = Principles.notes(entry);
    meta.put("evidence", entry.evidence());
    meta.put("archived", entry.isArchived());
    entry.updated().ifPresent(time -> meta.put("updatedAt", time.toString()));
    Map<String, Object> document = document(entry.location(), Body.shown(entry));
    document.put("namespace", entry.namespace());
    document.put("entry_type", entry.type());
    document.put("revision", entry.revision());
    document.put("meta", meta);
    return document;
  }

  static Result search(Call call) throws IOException {
    Arguments arguments = call.arguments();
    int limit = arguments.integer("limit", 8);
    if (limit < 1) {
      throw SkilloptException.refused("invalid_argument", "limit must be from 1 to " + MAX_HITS);
    }
    Set<String> namespaces = new LinkedHashSet<>(call.layers().names());
    boolean everywhere = arguments.flag("all_namespaces");
    if (everywhere) {
      namespaces.add(call.scope().resolve(MemoryStore.ROOT));
      namespaces.addAll(call.namespaces());
    }
    MemoryQuery query =
        MemoryQuery.of(bounded(call, "query"))
            .in(List.copyOf(namespaces))
            .withLimit(Math.min(limit, MAX_HITS))
            .withArchived(
                arguments.find("include_archived").isEmpty() || arguments.flag("include_archived"));
    List<Map<String, Object>> results = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (MemoryHit hit : everywhere ? call.store().search(query) : call.layers().search(query)) {
      MemoryEntry entry = hit.entry();
      String snippet = snippet(Body.inEnglish(entry.content()), query.text());
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("namespace", entry.namespace());
      result.put("kind", entry.type());
      result.put("name", entry.name());
      result.put("archived", entry.isArchived());
      result.put("score", Math.ceil(hit.score() * 1000) / 1000);
      result.put("snippet", snippet);
      results.add(result);
      String where = namespaces.size() > 1 ? " in " + entry.namespace() : "";
      String state = entry.isArchived() ? "archived " : "";
      lines.add(entry.name() + " (" + state + entry.type() + where + ")\n  " + snippet);
    }
    Map<String, Object> data = call.data();
    data.put("query", query.text());
    data.put("results", results);
    return Result.of(data, lines.isEmpty() ? "Nothing matches." : String.join("\n", lines));
  }

  /** Returns the content from the line that has the most of the query's words. */
  private static String snippet(String content, String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).split("\\s+", -1));
    List<String> lines = content.lines().filter(line -> !line.isBlank()).toList();
    int start = 0;
    long most = 0;
    for (int i = 0; i < lines.size() && content.length() > SNIPPET; i++) {
      long count = words.stream().filter(lines.get(i).toLowerCase(Locale.ROOT)::contains).count();
      if (count > most) {
        most = count;
        start = i;
      }
    }
    return Sentences.cut(String.join(" ", lines.subList(start, lines.size())), SNIPPET);
  }

  private static String bounded(Call call, String parameter) {
    String text = call.text(parameter);
    if (text.isEmpty() || text.length() > MAX_NAME) {
      throw SkilloptException.refused(
          "invalid_argument", parameter + " must have from 1 to " + MAX_NAME + " characters");
    }
    return text;
  }
}
