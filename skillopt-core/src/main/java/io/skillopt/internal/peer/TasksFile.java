package io.skillopt.internal.peer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.HashSplit;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Checks;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import io.skillopt.support.text.Sentences;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A file of tasks, redacted as it is read: the peer's object, a bare array, or JSON Lines with a
 * task a line and perhaps the object's other keys on the first.
 */
public final class TasksFile {
  public static final String FORMAT = "skillopt_sleep.tasks.v1";
  private static final int MOST_BYTES = 64 << 20;

  private final Path path;
  private final Fields header;
  private final List<PastRequest> entries = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();

  private TasksFile(Path path, Fields header) {
    this.path = path;
    this.header = header;
  }

  /**
   * Reads and checks a file.
   *
   * @throws SkilloptException naming the file, the place and the fix
   */
  public static TasksFile read(Workspace workspace, HashSplit split, Path file) {
    Path path = workspace.resolve(file);
    UnaryOperator<String> redact = workspace::redact;
    List<Node> values = values(path);
    try {
      Node first = values.get(0);
      boolean bare = first.value() instanceof List;
      Fields header = new Fields(bare ? new Node(null) : first, redact);
      boolean headless = !header.has("tasks") && (header.has("intent") || header.has("task"));
      TasksFile tasks = new TasksFile(path, headless ? new Fields(new Node(null), redact) : header);
      List<Node> items =
          new ArrayList<>(bare ? first.items() : tasks.listed(values.size() == 1 && !headless));
      items.addAll(values.subList(headless ? 0 : 1, values.size()));
      for (Node item : items) {
        tasks.add(workspace, item, redact);
      }
      if (tasks.entries.size() > 1
          && tasks.entries.stream().allMatch(entry -> entry.side() == Side.TRAIN)) {
        split.assign(
            tasks.entries.stream().filter(e -> e.origin() != PastRequest.Origin.MINED).toList());
      }
      return tasks;
    } catch (IllegalArgumentException e) {
      throw invalid(path, String.valueOf(e.getMessage()));
    }
  }

  /** Returns whether it says {@code "reviewed": true}, which a real backend needs. */
  public boolean reviewed() {
    return header.isTrue("reviewed");
  }

  /** Returns the skill that it names, as written; a relative path starts at the project. */
  public Optional<Path> targetSkillPath() {
    String written = header.text("target_skill_path").strip();
    return written.isEmpty()
        ? Optional.empty()
        : Optional.of(path.getFileSystem().getPath(written));
  }

  /** Returns how many sessions it was mined from, or 0. */
  public int sessions() {
    return header.node("n_sessions").value() instanceof Number count ? count.intValue() : 0;
  }

  /** Returns every task in the file's order, each under its criterion. */
  public List<Task> tasks() {
    return entries.stream().map(PastRequest::judged).toList();
  }

  public List<PastRequest> requests() {
    return List.copyOf(entries);
  }

  public static boolean isUnreviewedExport(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
      return false;
    }
    try {
      Node root = Json.parse(Files.readAllBytes(file));
      return root.get("format").text().equals(FORMAT) && !root.get("reviewed").flag();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      return false;
    }
  }

  private List<Node> listed(boolean required) {
    String format = header.word("format");
    if (!format.isEmpty() && !format.equals(FORMAT)) {
      throw new IllegalArgumentException(
          "its \"format\" is " + Sentences.cut(format, 60) + "; this release reads " + FORMAT);
    }
    try {
      targetSkillPath();
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException("\"target_skill_path\" is not a path", e);
    }
    List<Node> items = new ArrayList<>();
    for (String key : List.of("tasks", "evidence")) {
      if (header.node(key).value() instanceof List) {
        items.addAll(header.node(key).items());
      } else if (header.has(key) || (required && key.equals("tasks"))) {
        throw new IllegalArgumentException("it needs \"" + key + "\" to be a list in [ ]");
      }
    }
    return items;
  }

  private void add(Workspace workspace, Node item, UnaryOperator<String> redact) {
    String place = "task " + (entries.size() + 1);
    try {
      Fields fields = new Fields(item, redact);
      String id = fields.text(fields.has("id") ? "id" : "task_id");
      place += id.isBlank() ? "" : " (" + Sentences.cut(id, 60) + ")";
      PastRequest entry = TaskJson.read(fields);
      if (!ids.add(entry.id())) {
        throw new IllegalArgumentException("an earlier task has the same \"id\"");
      }
      for (Check check : entry.task().criterion().checks()) {
        Optional<String> warning = Checks.validate(check);
        if (warning.isPresent()) {
          workspace.warn(path.getFileName() + ", " + place + ": " + warning.get());
        }
      }
      entries.add(entry);
    } catch (IllegalArgumentException | SkilloptException e) {
      throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
    }
  }

  /** Parses the file's JSON values. An error gives the place alone, as the text may be secret. */
  private static List<Node> values(Path path) {
    List<Node> values = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(bytes(path))) {
      while (parser.nextToken() != null) {
        values.add(new Node(Json.read(parser)));
      }
    } catch (JsonEOFException e) {
      throw invalid(path, "the JSON is cut off" + place(e.getLocation()));
    } catch (JsonProcessingException e) {
      String fault = e.getOriginalMessage().contains("UTF-8") ? "UTF-8" : "JSON";
      throw invalid(path, "it is not valid " + fault + place(e.getLocation()));
    } catch (CharConversionException e) {
      throw invalid(path, "it is not valid UTF-8");
    } catch (NoSuchFileException e) {
      throw invalid(path, "there is no such file; `skillopt harvest --output FILE` writes one");
    } catch (IOException e) {
      throw invalid(path, Files.isDirectory(path) ? "it is a folder" : "it cannot be read: " + e);
    }
    if (values.isEmpty()) {
      throw invalid(path, "it is empty");
    }
    return values;
  }

  private static byte[] bytes(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw invalid(path, "it is larger than 64 MB; split it");
      }
      return bytes;
    }
  }

  private static String place(@Nullable JsonLocation at) {
    return at == null
        ? ", or is nested too deeply"
        : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
  }

  private static SkilloptException invalid(Path path, String problem) {
    return SkilloptException.failed("invalid_tasks_file", "tasks file " + path + ": " + problem);
  }

  public Path path() {
    return path;
  }
}
