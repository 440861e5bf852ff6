package io.skillopt.internal.peer;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.evaluate.Checks;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads what concerns this project from SkillOpt-Sleep's {@code state.json}, which we never write.
 * The archive keeps its requests in the same form as that file's tasks.
 */
public record PeerState(Workspace workspace, Path stateDir) implements RequestArchive.Format {
  /** How SkillOpt-Sleep's own prompts start. */
  public static final List<String> PROMPT_OPENINGS =
      List.of(
          "<skillopt_sleep_internal_replay_v1>",
          "You are SkillOpt",
          "You are completing a task. Apply the skill and memory",
          "Complete the following task for the user. Follow the skill",
          "You are mining a user's past AI-assistant sessions",
          "Score how well the response satisfies the rubric");

  /** Where any local time comes soonest. */
  private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

  private static final String LATER_PROMPTS = "Follow-up constraints";

  /**
   * Returns up to when it had read. It wrote local time with no zone; reading that early repeats
   * some hours and loses none.
   */
  public Optional<Instant> lastHarvest() {
    try {
      Node projects = root().get("last_harvest");
      Node last = projects.get(workspace.project().toString());
      String time =
          (last.isPresent() ? last : projects.get(RealPaths.orSame(workspace.project()).toString()))
              .text();
      return time.isEmpty()
          ? Optional.empty()
          : Optional.of(
              LocalDateTime.parse(time).toInstant(EARLIEST_ZONE).truncatedTo(ChronoUnit.MILLIS));
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      workspace.warn(
          "last_harvest in " + file() + " could not be read; this is taken as a first night");
      return Optional.empty();
    }
  }

  /** It keeps one history for all projects; a night is ours if it staged here or nowhere. */
  public NightLog.Earlier nights() {
    Path project = workspace.project();
    try {
      Node root = root();
      if (root.get("last_harvest").get(project.toString()).isPresent()) {
        return new NightLog.Earlier(
            root.get("night").integer(),
            root.get("history").items(NightLog.NIGHT::read).stream()
                .filter(
                    night ->
                        night.staging().isEmpty() || Path.of(night.staging()).startsWith(project))
                .toList());
      }
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      workspace.warn(file() + " cannot be read, so SkillOpt-Sleep's nights are not counted");
    }
    return new NightLog.Earlier(0, List.of());
  }

  @Override
  public Map<String, @Nullable Object> write(PastRequest request) {
    return TaskJson.write(request, "", "", session -> true);
  }

  @Override
  public PastRequest read(Node task) {
    return TaskJson.read(new Fields(task, text -> text));
  }

  private Path file() {
    return stateDir.resolve("state.json");
  }

  private Node root() throws IOException {
    return Files.isRegularFile(file()) ? Json.parse(Files.readAllBytes(file())) : new Node(null);
  }

  @Override
  public List<PastRequest> imported() {
    Path file = file();
    List<Node> items;
    try {
      items = root().get("task_archive").items();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      workspace.warn(
          file + " is not SkillOpt-Sleep's state as we know it; its tasks were not imported");
      return List.of();
    } catch (IOException e) {
      workspace.warn(file + " cannot be read; its tasks were not imported");
      return List.of();
    }
    Map<String, PastRequest> entries = new LinkedHashMap<>();
    int unusable = 0;
    for (Node item : items) {
      try {
        Fields fields = new Fields(item, workspace::redact);
        if (isOf(workspace.project(), fields.node("project").text())) {
          add(TaskJson.read(fields), entries);
        }
      } catch (IllegalArgumentException | SkilloptException e) {
        unusable++;
      }
    }
    if (unusable > 0) {
      workspace.warn(
          unusable + " of the tasks in " + file + " are malformed and were not imported");
    }
    return List.copyOf(entries.values());
  }

  private static void add(PastRequest entry, Map<String, PastRequest> entries) {
    if (entry.origin() == PastRequest.Origin.DREAM
        || entry.id().startsWith(RequestArchive.RECALLED)) {
      return;
    }
    entry.task().criterion().checks().forEach(Checks::validate);
    // The peer's context is what the user said afterwards, corrections included.
    if (entry.task().context().startsWith(LATER_PROMPTS)) {
      entry.reword(entry.task().intent(), "");
    }
    PastRequest known = entries.computeIfAbsent(entry.id(), id -> entry);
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
