package io.skillopt;

import io.skillopt.support.Node;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An instance's long-term memory. It needs the {@code memory} jar. */
public final class Memory {
  private final Skillopt skillopt;

  /**
   * An entry that a search found.
   *
   * @param name what {@link #read} takes
   * @param snippet the part that matched
   */
  public record Hit(String name, String snippet) {}

  Memory(Skillopt skillopt) {
    this.skillopt = skillopt;
  }

  /** Returns the names of the facts. */
  public List<String> facts() throws IOException, InterruptedException {
    return call("list", Map.of()).get("facts").items(Node::text);
  }

  /** Returns the names of the procedures. */
  public List<String> procedures() throws IOException, InterruptedException {
    return call("list", Map.of()).get("sops").items(Node::text);
  }

  /** Returns an entry's text. */
  public Optional<String> read(String name) throws IOException, InterruptedException {
    Node entry = call("read", Map.of("name", name));
    return entry.get("not_found").flag()
        ? Optional.empty()
        : Optional.of(entry.get("content").text());
  }

  /** Returns the entries that match, best first. */
  public List<Hit> search(String query) throws IOException, InterruptedException {
    return call("search", Map.of("query", query))
        .get("results")
        .items(hit -> new Hit(hit.get("name").text(), hit.get("snippet").text()));
  }

  /** Adds a fact or replaces it, with what shows that it is true. */
  public void writeFact(String topic, String content, String evidence)
      throws IOException, InterruptedException {
    write("fact", topic, content, evidence);
  }

  /** Adds a procedure or replaces it, with what shows that it works. */
  public void writeProcedure(String topic, String content, String evidence)
      throws IOException, InterruptedException {
    write("sop", topic, content, evidence);
  }

  /** Hides an entry; its versions are kept. */
  public void archive(String topic) throws IOException, InterruptedException {
    call("archive", Map.of("topic", topic));
  }

  private void write(String type, String topic, String content, String evidence)
      throws IOException, InterruptedException {
    call(
        "write",
        Map.of("entry_type", type, "topic", topic, "content", content, "evidence", evidence));
  }

  private Node call(String operation, Map<String, String> arguments)
      throws IOException, InterruptedException {
    return new Node(skillopt.call("memory_" + operation, arguments).data());
  }
}
