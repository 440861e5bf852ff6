package io.skillopt.internal.stage;

import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.io.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The authority on what is proposed and what was decided. It lives in the user's state folder,
 * where a cloned repository cannot write; a staging folder is only a copy to look at. Change and
 * save it only under the project's lock.
 */
public final class Ledger {
  /**
   * A staging folder that we know.
   *
   * @param foreign whether another program wrote it
   * @param hashes of its manifest and proposed files, by name
   * @param ruleIds what it proposed; a later night may have taken these over
   */
  public record Folder(
      String name, boolean foreign, Map<String, String> hashes, List<String> ruleIds) {}

  private final StoredFile file;
  private final List<Folder> folders = new ArrayList<>();
  private final List<Proposal> pending = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();

  private Ledger(StoredFile file) {
    this.file = file;
  }

  public static Ledger read(Host host) throws IOException {
    StoredFile file = new StoredFile(host.stateDir().resolve("ledger.json"), "skillopt-ledger", 1);
    return file.read(root -> parse(file, root), host::warn).orElseGet(() -> new Ledger(file));
  }

  /** Returns the file that exists only while live files are being changed. */
  public static Path journal(Host host) {
    return host.stateDir().resolve("journal.json");
  }

  private static Ledger parse(StoredFile file, Node root) {
    Ledger ledger = new Ledger(file);
    for (Node folder : root.get("folders").items()) {
      ledger.folders.add(
          new Folder(
              folder.get("name").text(),
              folder.get("foreign").flag(),
              texts(folder.get("hashes")),
              folder.get("rules").items(Node::text)));
    }
    ledger.pending.addAll(root.get("pending").items(Proposal::read));
    ledger.events.addAll(root.get("events").items(Event::read));
    return ledger;
  }

  public void save() throws IOException {
    file.write(
        Json.object(
            "folders",
            folders.stream()
                .map(
                    it ->
                        Json.object(
                            "name",
                            it.name(),
                            "foreign",
                            it.foreign(),
                            "hashes",
                            it.hashes(),
                            "rules",
                            it.ruleIds()))
                .toList(),
            "pending",
            pending.stream().map(Proposal::json).toList(),
            "events",
            events.stream().map(Event::json).toList()));
  }

  /** Returns the known staging folders, oldest first, as a list to change. */
  public List<Folder> folders() {
    return folders;
  }

  /** Returns the rules that wait, oldest first, as a list to change. */
  public List<Proposal> pending() {
    return pending;
  }

  /** Returns the decisions, oldest first, as a list to change. */
  public List<Event> events() {
    return events;
  }

  public Optional<Folder> folder(String name) {
    return folders.stream().filter(folder -> folder.name().equals(name)).findFirst();
  }

  /** Returns the adoptions that have not been rolled back, oldest first. */
  public List<Event> adoptions() {
    Set<Integer> undone = events.stream().map(Event::undoes).collect(Collectors.toSet());
    return events.stream()
        .filter(event -> event.isAdoption() && !undone.contains(event.number()))
        .toList();
  }

  /** Returns the last thing that was decided about a rule. */
  public Optional<Event> lastEvent(String ruleId) {
    return events.stream().filter(event -> event.concerns(ruleId)).reduce((first, last) -> last);
  }

  static Map<String, String> texts(Node object) {
    Map<String, String> texts = new LinkedHashMap<>();
    object.fields().forEach((key, value) -> texts.put(key, value.text()));
    return texts;
  }
}
