package io.skillopt.internal.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.skillopt.internal.domain.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Shows a change to a document. */
public final class Diffs {
  private static final int CONTEXT_LINES = 3;

  private Diffs() {}

  /** Returns a unified diff, or empty text. It quotes the user's own lines, so it is redacted. */
  public static String unified(Workspace workspace, Document before, Document after) {
    List<String> from = lines(workspace, before);
    List<String> to = lines(workspace, after);
    Path file = before.target().path();
    String name = shown(workspace, file);
    boolean relative = file.startsWith(workspace.project());
    String fromName =
        from.isEmpty() && !Files.exists(file) ? "/dev/null" : relative ? "a/" + name : name;
    return UnifiedDiffUtils.generateUnifiedDiff(
            fromName, relative ? "b/" + name : name, from, DiffUtils.diff(from, to), CONTEXT_LINES)
        .stream()
        .map(line -> line.replaceFirst("^@@ -1,0 ", "@@ -0,0 ") + "\n")
        .collect(Collectors.joining());
  }

  /** Returns a file's path from the project, or its whole path if it is elsewhere. */
  public static String shown(Workspace workspace, Path file) {
    return shown(workspace.project(), file);
  }

  public static String shown(Path project, Path file) {
    return (file.startsWith(project) ? project.relativize(file) : file).toString();
  }

  private static List<String> lines(Workspace workspace, Document document) {
    String text = workspace.redact(new String(document.bytes(), UTF_8));
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    String last = lines.remove(lines.size() - 1);
    if (!last.isEmpty()) {
      lines.add(last + "\n\\ No newline at end of file");
    }
    return lines;
  }
}
