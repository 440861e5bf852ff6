package io.skillopt.internal.stage;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.model.Target;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One live file's change. The contents are kept in the state folder under their hashes.
 *
 * @param realPath the file that was written, after links
 * @param before empty text if there was no file
 * @param after empty text if the file was removed
 * @param newFolders how many of the file's parent folders were made for it
 */
public record FileChange(
    Target target, Path realPath, String before, String after, int newFolders) {

  public Map<String, @Nullable Object> json() {
    return Json.object(
        "target", target.kind(),
        "name", target.name(),
        "path", target.path(),
        "real_path", realPath,
        "before", before,
        "after", after,
        "new_folders", newFolders);
  }

  public static FileChange read(Node node) {
    return new FileChange(
        new Target(
            node.get("target").word(Target.Kind.class),
            node.get("name").text(),
            Path.of(node.get("path").text())),
        Path.of(node.get("real_path").text()),
        node.get("before").text(),
        node.get("after").text(),
        node.get("new_folders").number().intValue());
  }
}
