package io.skillopt;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.operation.Result;
import io.skillopt.support.Node;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An instance's long-term memory. It needs the {@code memory} jar. */
public final class Memory {
  private final Skillopt skillopt;
  private final String session;

  /** What an entry is. A fact and a procedure may have the same name. */
  public enum Kind {
    /** Something true of the environment. */
    FACT(MemoryEntry.FACT),
    /** How a task is done. */
    PROCEDURE(MemoryEntry.SOP);

    private final String type;

    Kind(String type) {
      this.type = type;
    }
  }

  /**
   * An entry that a search found.
   *
   * @param kind what {@link #read} takes, with the name
   * @param name as it is listed
   * @param snippet the part that matched
   */
  public record Hit(Kind kind, String name, String snippet) {}

  Memory(Skillopt skillopt, String session) {
    this.skillopt = skillopt;
    this.session = session;
  }

  /**
   * Returns the same memory, whose writes are {@linkplain Skillopt#forget forgotten} with a
   * session.
   */
  public Memory from(String sessionId) {
    return new Memory(skillopt, sessionId);
  }

  /** Returns the names of the facts. */
  public List<String> facts() throws IOException, InterruptedException {
    return call("list", Map.of()).get("facts").items(Node::text);
  }

  /** Returns the names of the procedures. */
  public List<String> procedures() throws IOException, InterruptedException {
    return call("list", Map.of()).get("sops").items(Node::text);
  }

  /** Returns an entry's text, which ends with its evidence. */
  public Optional<String> read(Kind kind, String name) throws IOException, InterruptedException {
    Result entry = skillopt.call("memory_read", Map.of("entry_type", kind.type, "name", name));
    return new Node(entry.data()).get("not_found").flag()
        ? Optional.empty()
        : Optional.of(entry.text());
  }

  /** Returns the entries that match and are not archived, best first. */
  public List<Hit> search(String query) throws IOException, InterruptedException {
    return call("search", Map.of("query", query, "include_archived", false))
        .get("results")
        .items(
            hit ->
                new Hit(
                    hit.get("kind").text().equals(Kind.FACT.type) ? Kind.FACT : Kind.PROCEDURE,
                    hit.get("name").text(),
                    hit.get("snippet").text()));
  }

  /** Adds a fact or replaces it, with what shows that it is true. */
  public void writeFact(String topic, String content, String evidence)
      throws IOException, InterruptedException {
    write(Kind.FACT, topic, content, evidence);
  }

  /** Adds a procedure or replaces it, with what shows that it works. */
  public void writeProcedure(String topic, String content, String evidence)
      throws IOException, InterruptedException {
    write(Kind.PROCEDURE, topic, content, evidence);
  }

  /** Hides an entry until it is written again; its versions are kept. */
  public void archive(Kind kind, String topic) throws IOException, InterruptedException {
    call("archive", Map.of("entry_type", kind.type, "topic", topic));
  }

  private void write(Kind kind, String topic, String content, String evidence)
      throws IOException, InterruptedException {
    Map<String, String> arguments =
        new HashMap<>(
            Map.of(
                "entry_type", kind.type, "topic", topic, "content", content, "evidence", evidence));
    if (!session.isEmpty()) {
      arguments.put("sourceSession", session);
    }
    call("write", arguments);
  }

  private Node call(String operation, Map<String, ?> arguments)
      throws IOException, InterruptedException {
    return new Node(skillopt.call("memory_" + operation, arguments).data());
  }
}
