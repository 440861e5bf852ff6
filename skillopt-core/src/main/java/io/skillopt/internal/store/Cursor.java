package io.skillopt.internal.store;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a project's nights have read.
 *
 * <p>It is not a point in time, which would lose sessions to caps, clocks and late feedback. It
 * holds the start of the first night's window, which never moves forward, and a mark for every turn
 * that was handed on. A turn is new until its mark is here. The marks of files only save work: a
 * file is listed once all it holds has been handed on, and only for the filters it was read under.
 *
 * @param filters a mark of the filters that the files were read under
 * @param files by source, the marks of the files that need not be opened
 * @param turns by the mark of a session, the marks of its turns, joined by spaces
 * @param saved whether the file already holds just this
 */
public record Cursor(
    StoredFile store,
    Instant since,
    String filters,
    Map<String, Set<String>> files,
    Map<String, String> turns,
    boolean saved) {

  public static Optional<Cursor> read(StateFolder dir) throws IOException {
    StoredFile store = storeIn(dir);
    return store.read(root -> parse(store, root));
  }

  public static Cursor empty(StateFolder dir, Instant since) {
    return new Cursor(storeIn(dir), since, "", Map.of(), Map.of(), false);
  }

  private static StoredFile storeIn(StateFolder dir) {
    return dir.file("cursor.json", "skillopt.cursor", 1);
  }

  private static Cursor parse(StoredFile store, Node root) {
    Map<String, Set<String>> files = new TreeMap<>();
    for (Map.Entry<String, Node> source : root.get("files").fields().entrySet()) {
      files.put(source.getKey(), new HashSet<>(split(source.getValue().text())));
    }
    Map<String, String> turns = new TreeMap<>();
    for (Map.Entry<String, Node> session : root.get("turns").fields().entrySet()) {
      turns.put(session.getKey(), session.getValue().text());
    }
    Instant since = Instant.ofEpochMilli(root.get("since").number().longValue());
    return new Cursor(store, since, root.get("filters").text(), files, turns, true);
  }

  /** Returns it for a harvest with this window and these filters. */
  public Cursor under(Instant newSince, String newFilters) {
    boolean same = newSince.equals(since) && newFilters.equals(filters);
    return same ? this : new Cursor(store, newSince, newFilters, Map.of(), turns, false);
  }

  public Set<String> settledFiles(String source) {
    return files.getOrDefault(source, Set.of());
  }

  /** Returns the index of the first mark that is not known, or their number if all are. */
  public int firstNewTurn(String session, List<String> marks) {
    List<String> known = split(turns.getOrDefault(session, ""));
    int index = 0;
    while (index < marks.size()
        && index < known.size()
        && marks.get(index).equals(known.get(index))) {
      index++;
    }
    return index;
  }

  /** Returns it with these files settled, and these turns, by the mark of their session, read. */
  public Cursor plus(Map<String, Set<String>> settled, Map<String, List<String>> taken) {
    Map<String, Set<String>> allFiles = new TreeMap<>(files);
    allFiles.putAll(settled);
    Map<String, String> allTurns = new TreeMap<>(turns);
    taken.forEach((session, marks) -> allTurns.put(session, String.join(" ", marks)));
    boolean same = taken.isEmpty() && allFiles.equals(files);
    return same ? this : new Cursor(store, since, filters, allFiles, allTurns, false);
  }

  public void save() throws IOException {
    if (saved) {
      return;
    }
    Map<String, String> joined = new TreeMap<>();
    files.forEach((source, marks) -> joined.put(source, String.join(" ", new TreeSet<>(marks))));
    store.write(
        Json.object(
            "since", since.toEpochMilli(), "filters", filters, "files", joined, "turns", turns));
  }

  private static List<String> split(String marks) {
    return marks.isEmpty() ? List.of() : List.of(marks.split(" ", -1));
  }
}
