package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts each exchange once, although a fork's file repeats its parent's.
 *
 * <p>Recent versions name the parent in copied answers, which settles everything up to the last
 * such answer. Older and headless sessions name nothing, so a file is also compared with its
 * relatives: the files in its folder that start with the same record or, if it starts midway as
 * after a compaction, those that started before it. An exchange that several hold belongs to the
 * first in one fixed order, which does not depend on which files this harvest happens to read.
 * Thread-safe.
 */
final class Forks {
  /** What is remembered of a relative: no text. */
  @SuppressWarnings("ArrayRecordComponent") // Lineages are ordered, never tested for equality.
  private record Lineage(Path file, int inherited, Instant opened, long[] times, Set<String> ids) {}

  private final Harvest harvest;
  private final Map<Path, List<Path>> folders = new HashMap<>();
  private final Map<Path, Opening> openings = new ConcurrentHashMap<>();
  private final Map<Path, Map<Path, Opening>> openingsByFolder = new ConcurrentHashMap<>();
  private final Map<Path, Lineage> lineages = new ConcurrentHashMap<>();

  Forks(Harvest harvest, List<Path> files) {
    this.harvest = harvest;
    for (Path file : files) {
      folders.computeIfAbsent(folderOf(file), folder -> new ArrayList<>()).add(file);
    }
  }

  Opening opening(Path file) throws IOException {
    Opening opening = openings.get(file);
    if (opening == null) {
      opening = Opening.read(harvest, file);
      openings.put(file, opening);
    }
    return opening;
  }

  List<Exchange> ownExchanges(Path file, Transcript transcript) throws IOException {
    List<Exchange> own = new ArrayList<>(transcript.notMarkedInherited());
    Lineage mine = lineage(file, transcript);
    for (Path relative : relatives(file)) {
      try {
        Lineage theirs = lineages.get(relative);
        Lineage known =
            theirs != null ? theirs : lineage(relative, Transcript.read(harvest, relative));
        if (precedes(known, mine)) {
          own.removeIf(exchange -> known.ids.contains(exchange.id()));
        }
      } catch (UnreadableSessionException | NoSuchFileException unreadable) {
        // It yields no session, so it owns nothing.
      }
    }
    return own;
  }

  private List<Path> relatives(Path file) throws IOException {
    Opening mine = opening(file);
    List<Path> relatives = new ArrayList<>();
    for (Map.Entry<Path, Opening> sibling :
        openingsByFolder.computeIfAbsent(folderOf(file), this::openingsIn).entrySet()) {
      Opening theirs = sibling.getValue();
      boolean sameRoot = !mine.root().isEmpty() && mine.root().equals(theirs.root());
      if ((sameRoot || (mine.midway() && wasOpenAt(sibling.getKey(), theirs, mine.time())))
          && !sibling.getKey().equals(file)) {
        relatives.add(sibling.getKey());
      }
    }
    return relatives;
  }

  private static boolean wasOpenAt(Path file, Opening opening, Instant time) {
    return !opening.time().isAfter(time) && file.toFile().lastModified() >= time.toEpochMilli();
  }

  private Map<Path, Opening> openingsIn(Path folder) {
    Map<Path, Opening> found = new HashMap<>();
    for (Path file : folders.getOrDefault(folder, List.of())) {
      try {
        if (Files.isRegularFile(file)) {
          found.put(file, opening(file));
        }
      } catch (IOException unreadable) {
        // Reported when the file's own turn comes.
      }
    }
    return found;
  }

  private Lineage lineage(Path file, Transcript transcript) throws IOException {
    List<Exchange> exchanges = transcript.notMarkedInherited();
    long[] times = new long[exchanges.size()];
    Set<String> ids = new HashSet<>();
    for (int i = 0; i < times.length; i++) {
      times[i] = exchanges.get(i).time().toEpochMilli();
      ids.add(exchanges.get(i).id());
    }
    ids.remove("");
    Lineage lineage = new Lineage(file, transcript.inherited(), opening(file).time(), times, ids);
    lineages.put(file, lineage);
    return lineage;
  }

  /** A parent has inherited less, was opened no later, and stopped or went its own way first. */
  private static boolean precedes(Lineage a, Lineage b) {
    int order = Integer.compare(a.inherited, b.inherited);
    order = order != 0 ? order : a.opened.compareTo(b.opened);
    order = order != 0 ? order : Arrays.compare(a.times, b.times);
    return (order != 0 ? order : a.file.compareTo(b.file)) < 0;
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.getParent());
  }
}
