package io.skillopt.source.codex;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the rollouts under {@code sessions/YYYY/MM/DD/} and {@code archived_sessions/}. Each time a
 * thread is reverted it goes on in a new file, whose name adds a time-ordered id to the thread's.
 */
final class RolloutFiles {
  private static final int DATE_FOLDERS = 3;
  private static final String PLAIN = ".jsonl";
  private static final String COMPRESSED = ".jsonl.zst";
  private static final Pattern NAME =
      Pattern.compile("rollout-[0-9T-]{19}-([0-9a-f-]{36})(_[0-9a-f-]{36}|)");

  private RolloutFiles() {}

  /** Returns each thread's files, oldest first, under the newest of them. */
  static Map<Path, List<Path>> byNewest(Harvest harvest, List<Path> roots) {
    Map<String, NavigableMap<String, Path>> threads = new HashMap<>();
    roots.forEach(root -> collect(harvest, root, DATE_FOLDERS, threads));
    Map<Path, List<Path>> byNewest = new HashMap<>();
    for (NavigableMap<String, Path> thread : threads.values()) {
      List<Path> files = List.copyOf(thread.values());
      byNewest.put(files.get(files.size() - 1), files);
    }
    return byNewest;
  }

  /** A rollout that is being compressed or archived exists twice; the plain, live one is kept. */
  private static void collect(
      Harvest harvest, Path folder, int depth, Map<String, NavigableMap<String, Path>> threads) {
    for (Path entry : harvest.list(folder)) {
      String name = String.valueOf(entry.getFileName());
      if (name.endsWith(PLAIN) || name.endsWith(COMPRESSED)) {
        String stem = name.substring(0, name.lastIndexOf(PLAIN));
        Matcher ids = NAME.matcher(stem);
        boolean usual = ids.matches();
        threads
            .computeIfAbsent(usual ? ids.group(1) : stem, thread -> new TreeMap<>())
            .putIfAbsent(usual ? ids.group(2) : "", entry);
      } else if (depth > 0) {
        collect(harvest, entry, depth - 1, threads);
      }
    }
  }

  static JsonLines open(Harvest harvest, Path file, JsonFields fields) throws IOException {
    return file.toString().endsWith(COMPRESSED)
        ? harvest.lines(new ZstdInputStreamNoFinalizer(Files.newInputStream(file)), fields)
        : harvest.lines(file, fields);
  }
}
