package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts each exchange once, although a fork's file repeats its parent's.
 *
 * <p>Recent versions name the parent in copied answers, which settles everything up to the last
 * such answer. Older and headless sessions name nothing, so a file is also compared with its
 * relatives: the files in its folder that start with the same record or, if it starts midway as
 * after a compaction, those that started before it. An exchange that several hold belongs to the
 * first in one fixed order, which does not depend on which files this harvest happens to read. Each
 * file is indexed at most once, so the work grows in step with the folder. Thread-safe.
 */
final class Forks {
  /** What is remembered of a relative: no text. */
  @SuppressWarnings("ArrayRecordComponent") // Lineages are ordered, never tested for equality.
  private record Lineage(Member member, int inherited, long[] times) {}

  private record Member(Path file, Opening opening, long modified) {
    boolean isRelativeOf(Opening mine) {
      return (!mine.root().isEmpty() && mine.root().equals(opening.root()))
          || (mine.midway()
              && !opening.time().isAfter(mine.time())
              && modified >= mine.time().toEpochMilli());
    }
  }

  private final Harvest harvest;
  private final Map<Path, Folder> folders = new HashMap<>();
  private final Map<Path, Opening> openings = new ConcurrentHashMap<>();

  Forks(Harvest harvest, Map<Path, List<Path>> filesByFolder) {
    this.harvest = harvest;
    filesByFolder.forEach((folder, files) -> folders.put(folder, new Folder(files)));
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
    return Objects.requireNonNull(folders.get(folderOf(file))).own(member(file), transcript);
  }

  private Member member(Path file) throws IOException {
    return new Member(file, opening(file), Files.getLastModifiedTime(file).toMillis());
  }

  /** The files of one folder, and which of those indexed so far hold each exchange. */
  private final class Folder {
    private final List<Path> unopened;
    private final Map<String, List<Member>> byRoot = new HashMap<>();
    private final Queue<Member> lastWrittenFirst =
        new PriorityQueue<>(Comparator.comparingLong(Member::modified).reversed());
    private final Queue<Member> firstOpenedFirst =
        new PriorityQueue<>(Comparator.comparing(member -> member.opening.time()));
    private final Set<Path> indexed = new HashSet<>();
    private final Map<String, List<Lineage>> holders = new HashMap<>();

    Folder(List<Path> files) {
      unopened = files;
    }

    synchronized List<Exchange> own(Member member, Transcript transcript) throws IOException {
      openAll();
      Lineage mine = index(member, transcript);
      for (Member relative : takeCandidates(member.opening)) {
        try {
          if (!indexed.contains(relative.file)) {
            index(relative, Transcript.read(harvest, relative.file));
          }
        } catch (UnreadableSessionException | NoSuchFileException | AccessDeniedException e) {
          // It yields no session, so it owns nothing.
        }
      }
      List<Exchange> own = new ArrayList<>();
      for (Exchange exchange : transcript.notMarkedInherited()) {
        if (!isARelatives(exchange, mine)) {
          own.add(exchange);
        }
      }
      return own;
    }

    private boolean isARelatives(Exchange exchange, Lineage mine) {
      for (Lineage theirs : holders.getOrDefault(exchange.id(), List.of())) {
        if (!theirs.member.file.equals(mine.member.file)
            && theirs.member.isRelativeOf(mine.member.opening)
            && precedes(theirs, mine)) {
          return true;
        }
      }
      return false;
    }

    private void openAll() {
      for (Path file : unopened) {
        try {
          if (Files.isRegularFile(file)) {
            Member member = member(file);
            byRoot.computeIfAbsent(member.opening.root(), root -> new ArrayList<>()).add(member);
            lastWrittenFirst.add(member);
          }
        } catch (IOException unreadable) {
          // Reported when the file's own turn comes.
        }
      }
      unopened.clear();
      byRoot.remove("");
    }

    /** Returns every relative that no earlier call has returned, and maybe some other files. */
    private List<Member> takeCandidates(Opening mine) {
      List<Member> taken = new ArrayList<>(byRoot.getOrDefault(mine.root(), List.of()));
      byRoot.remove(mine.root());
      if (mine.midway()) {
        while (!lastWrittenFirst.isEmpty()
            && lastWrittenFirst.element().modified >= mine.time().toEpochMilli()) {
          firstOpenedFirst.add(lastWrittenFirst.remove());
        }
        while (!firstOpenedFirst.isEmpty()
            && !firstOpenedFirst.element().opening.time().isAfter(mine.time())) {
          taken.add(firstOpenedFirst.remove());
        }
      }
      return taken;
    }

    private Lineage index(Member member, Transcript transcript) {
      List<Exchange> exchanges = transcript.notMarkedInherited();
      long[] times = new long[exchanges.size()];
      for (int i = 0; i < times.length; i++) {
        times[i] = exchanges.get(i).time().toEpochMilli();
      }
      Lineage lineage = new Lineage(member, transcript.inherited(), times);
      if (indexed.add(member.file)) {
        for (Exchange exchange : exchanges) {
          if (!exchange.id().isEmpty()) {
            holders.computeIfAbsent(exchange.id(), id -> new ArrayList<>(1)).add(lineage);
          }
        }
      }
      return lineage;
    }
  }

  /** A parent has inherited less, was opened no later, and stopped or went its own way first. */
  private static boolean precedes(Lineage a, Lineage b) {
    int order = Integer.compare(a.inherited, b.inherited);
    order = order != 0 ? order : a.member.opening.time().compareTo(b.member.opening.time());
    order = order != 0 ? order : Arrays.compare(a.times, b.times);
    return (order != 0 ? order : a.member.file.compareTo(b.member.file)) < 0;
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.getParent());
  }
}
