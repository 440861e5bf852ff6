package io.skillopt.internal.archive;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.document.Links;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.judge.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads this project's tasks from SkillOpt-Sleep's {@code state.json}, which we never write. */
final class PeerState {
  private static final String LATER_PROMPTS = "Follow-up constraints";

  private PeerState() {}

  static List<Entry> tasks(Host host) {
    Context context = host.context();
    Path file = context.get(Keys.STATE_DIR).resolve("state.json");
    if (!Files.isRegularFile(file)) {
      return List.of();
    }
    List<Node> items;
    try {
      items = Json.parse(Files.readAllBytes(file)).get("task_archive").items();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      host.warn(file + " is not SkillOpt-Sleep's state as we know it; its tasks were not imported");
      return List.of();
    } catch (IOException e) {
      host.warn(file + " cannot be read; its tasks were not imported");
      return List.of();
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    int unusable = 0;
    for (Node item : items) {
      try {
        Fields fields = new Fields(item, text -> context.redactor().redact(text).text());
        if (isOf(context.project(), fields.node("project").text())) {
          add(EntryJson.read(fields), entries);
        }
      } catch (IllegalArgumentException | SkilloptException e) {
        unusable++;
      }
    }
    if (unusable > 0) {
      host.warn(unusable + " of the tasks in " + file + " are malformed and were not imported");
    }
    return List.copyOf(entries.values());
  }

  private static void add(Entry entry, Map<String, Entry> entries) {
    if (entry.origin() == Entry.Origin.DREAM || entry.id().startsWith(Archive.RECALLED)) {
      return;
    }
    entry.task().criterion().checks().forEach(Checks::validate);
    // The peer's context is what the user said afterwards, corrections included.
    if (entry.task().context().startsWith(LATER_PROMPTS)) {
      entry.reword(entry.task().intent(), "");
    }
    Entry known = entries.computeIfAbsent(entry.id(), id -> entry);
    if (entry.side() == Side.TRAIN && entry.hasOwnCriterion()) {
      known.markShown();
    }
  }

  private static boolean isOf(Path project, String written) {
    Path folder = project.getFileSystem().getPath(written);
    return folder.isAbsolute()
        && (folder.normalize().startsWith(project) || folder.startsWith(Links.realPath(project)));
  }
}
