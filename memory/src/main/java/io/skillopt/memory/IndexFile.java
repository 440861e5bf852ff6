package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.support.text.Sentences;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The text of {@code index.txt}: a head, a generated block, and the user's rules.
 *
 * <p>Only the block is ever rewritten. It has a line for each entry while they fit, then several
 * entries to a line, and after that it takes the newest and the most read in turn and says how many
 * it leaves out. Rules are never cut: if they alone pass the limits, the block shrinks to one line.
 */
final class IndexFile {
  static final String NAME = "index.txt";

  private static final String BEGIN = "<!-- AUTO-BEGIN -->";
  private static final String END = "<!-- AUTO-END -->";
  private static final String LEFT_OUT = " more left out: use memory_search or memory_list";
  private static final String TITLE = "# [Memory Index - L1]";
  private static final String RULES = "[RULES]";
  private static final int MOST_PER_LINE = 8;
  private static final List<String> TEMPLATE =
      List.of(
          TITLE,
          "Layers: L0 memory_management_sop.md | L1 this index | L2 facts.md | L3 sops/",
          "When an entry below bears on the task, get it with memory_read before you act.",
          "After a task, memory_write what you verified and will need again, with its evidence.",
          BEGIN,
          END,
          RULES);

  /**
   * What the DSH memory plugin writes into an index in Chinese, as patterns, with what is printed.
   */
  private static final Map<String, String> IN_ENGLISH =
      Map.of(
          "(?m)^分层记忆: L0规则.*",
          TEMPLATE.get(1),
          "(?m)^需要细节时用 memory_read .*",
          TEMPLATE.get(2),
          "(?m)^任务完成且【行动验证成功】时.*",
          TEMPLATE.get(3),
          "(?m)^（红线规则：不提醒就会犯的错。词级维护，禁 overwrite）\\n?",
          "",
          "(?m)^\\[L[23]] （空）\\n?",
          "",
          "另有 (\\d+) 条，调用 memory_list 查看",
          "$1" + LEFT_OUT);

  private final List<String> head;
  private final List<String> tail = new ArrayList<>();
  private final IndexLimits limits;

  IndexFile(String text, IndexLimits limits) {
    this.limits = limits;
    List<String> lines = text.isBlank() ? TEMPLATE : text.lines().toList();
    List<String> bare = lines.stream().map(line -> line.strip().toUpperCase(Locale.ROOT)).toList();
    int first = bare.indexOf(BEGIN);
    int length = first < 0 ? -1 : bare.subList(first, bare.size()).indexOf(END);
    if (length < 0) {
      head = lines;
      return;
    }
    int end = first + length;
    int begin = bare.subList(0, end).lastIndexOf(BEGIN);
    head = lines.subList(0, begin);
    // What a person typed inside the block is theirs, and moves to just below it.
    Stream.concat(
            lines.subList(begin + 1, end).stream().filter(line -> !isGenerated(line)),
            lines.subList(end + 1, lines.size()).stream().dropWhile(String::isBlank))
        .forEach(tail::add);
  }

  /** Returns an index with the first one's head, and with the rules of all. */
  static IndexFile merged(List<String> texts, IndexLimits limits) {
    List<IndexFile> indexes = texts.stream().map(text -> new IndexFile(text, limits)).toList();
    List<String> lines = new ArrayList<>(indexes.get(0).guidance());
    lines.addAll(List.of(BEGIN, END, RULES));
    indexes.stream().map(IndexFile::rules).distinct().forEach(lines::addAll);
    return new IndexFile(String.join("\n", lines), limits);
  }

  /** Returns the standard head. A head without the title is all the user's. */
  private List<String> guidance() {
    return head.isEmpty() || !head.get(0).strip().equalsIgnoreCase(TITLE)
        ? List.of()
        : head.stream().takeWhile(line -> !isRulesHeading(line) && !isGenerated(line)).toList();
  }

  private List<String> rules() {
    return Stream.concat(
            head.stream().skip(guidance().size()).filter(line -> !isGenerated(line)), tail.stream())
        .filter(line -> !line.isBlank() && !isRulesHeading(line))
        .toList();
  }

  private static boolean isRulesHeading(String line) {
    return line.strip().equalsIgnoreCase(RULES);
  }

  static String inEnglish(String index) {
    String text = index;
    for (Map.Entry<String, String> stock : IN_ENGLISH.entrySet()) {
      text = text.replaceAll(stock.getKey(), stock.getValue());
    }
    return text;
  }

  static boolean leavesOut(String text) {
    return text.contains(LEFT_OUT);
  }

  private static boolean isGenerated(String line) {
    return line.isBlank() || line.startsWith("[L2]") || line.startsWith("[L3]");
  }

  /** Returns the index of these entries, which come in the order they are listed in. */
  String render(List<MemoryEntry> entries, ToLongFunction<MemoryEntry> reads) {
    List<MemoryEntry> ranked = rank(entries, reads);
    // Binary search for the most that fit. Showing all is tried first, as it needs no note.
    Optional<String> best = fit(entries, ranked, ranked.size());
    int low = 1;
    int high = best.isPresent() ? 0 : ranked.size() - 1;
    while (low <= high) {
      int count = (low + high) >>> 1;
      Optional<String> index = fit(entries, ranked, count);
      if (index.isPresent()) {
        best = index;
        low = count + 1;
      } else {
        high = count - 1;
      }
    }
    List<MemoryEntry> newest = ranked.subList(0, Math.min(1, ranked.size()));
    return best.orElseGet(() -> layOut(newest, entries.size() - newest.size(), 1));
  }

  private Optional<String> fit(List<MemoryEntry> entries, List<MemoryEntry> ranked, int count) {
    if (count > (long) limits.lines() * MOST_PER_LINE) {
      return Optional.empty();
    }
    Set<MemoryEntry> chosen = new HashSet<>(ranked.subList(0, count));
    List<MemoryEntry> shown = entries.stream().filter(chosen::contains).toList();
    for (int perLine = 1; perLine <= MOST_PER_LINE; perLine++) {
      String index = layOut(shown, entries.size() - count, perLine);
      // The DSH plugin counts one more line after the last line end.
      if (!limits.exceededBy(index + "\n")) {
        return Optional.of(index);
      }
    }
    return Optional.empty();
  }

  private String layOut(List<MemoryEntry> shown, int leftOut, int perLine) {
    List<String> lines = new ArrayList<>(head);
    lines.add(BEGIN);
    for (String type : List.of(MemoryEntry.FACT, MemoryEntry.SOP)) {
      List<String> labels =
          shown.stream().filter(entry -> entry.type().equals(type)).map(IndexFile::label).toList();
      for (int from = 0; from < labels.size(); from += perLine) {
        lines.add(
            (type.equals(MemoryEntry.FACT) ? "[L2] " : "[L3] ")
                + String.join(
                    " | ", labels.subList(from, Math.min(from + perLine, labels.size()))));
      }
    }
    if (leftOut > 0) {
      lines.set(lines.size() - 1, lines.get(lines.size() - 1) + " | " + leftOut + LEFT_OUT);
    }
    lines.add(END);
    lines.addAll(tail);
    return String.join("\n", lines) + "\n";
  }

  private static String label(MemoryEntry entry) {
    String label =
        Lookup.isSop(entry) && entry.location().startsWith("sops/")
            ? entry.location()
            : entry.name();
    return Sentences.cut(label.replace("<!--", "&lt;!--").replace('\n', ' '), Principles.MAX_TOPIC);
  }

  private static List<MemoryEntry> rank(
      List<MemoryEntry> entries, ToLongFunction<MemoryEntry> reads) {
    // An entry added by hand has no time, and counts as new as those it was put after.
    Map<MemoryEntry, Instant> times = new HashMap<>();
    Instant latest = Instant.EPOCH;
    for (MemoryEntry entry : entries) {
      Instant time = entry.updated().orElse(latest);
      times.put(entry, time);
      latest = time.isAfter(latest) ? time : latest;
    }
    List<MemoryEntry> newest = new ArrayList<>(entries);
    newest.sort(Comparator.comparing(entry -> times.getOrDefault(entry, Instant.EPOCH)));
    Collections.reverse(newest);
    Iterator<MemoryEntry> mostRead =
        newest.stream()
            .filter(entry -> reads.applyAsLong(entry) > 0)
            .sorted(Comparator.comparingLong(reads).reversed())
            .iterator();
    Set<MemoryEntry> ranked = new LinkedHashSet<>();
    for (MemoryEntry entry : newest) {
      ranked.add(entry);
      if (mostRead.hasNext()) {
        ranked.add(mostRead.next());
      }
    }
    return List.copyOf(ranked);
  }
}
