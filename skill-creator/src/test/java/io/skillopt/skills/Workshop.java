package io.skillopt.skills;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.AgentLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A scratch home and project, with the four operations. */
final class Workshop {
  final Path home;
  final Path project;
  final Context.Builder context;

  Workshop(Path folder) throws IOException {
    this(folder.resolve("home"), folder.resolve("project"));
  }

  Workshop(Path home, Path project) throws IOException {
    this.home = Files.createDirectories(home);
    this.project = Files.createDirectories(project);
    context = Context.builder(home, project);
  }

  /** Chooses a source whose agent loads skills from these folders. */
  AgentLayout choose(String source, Path root, Path... more) {
    AgentLayout layout = AgentLayout.of(project.resolve("AGENTS.md"), root);
    for (Path each : more) {
      layout = layout.alsoLoadingSkillsFrom(each);
    }
    Optional<AgentLayout> chosen = Optional.of(layout);
    context.setting("transcript_source", List.of(source)).layout(() -> chosen);
    return layout;
  }

  /** Has this model answer, and returns the list that its prompts are added to. */
  List<String> model(Backend backend) {
    List<String> prompts = new CopyOnWriteArrayList<>();
    Backend recording =
        request -> {
          prompts.add(request.prompt());
          return backend.complete(request);
        };
    context.backend(() -> Optional.of(recording));
    return prompts;
  }

  Operation operation(String name) {
    return new SkillOperationsProvider()
        .create(context.build()).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
  }

  /** Calls an operation as a person; the arguments alternate between names and values. */
  Result run(String name, Object... arguments) throws IOException, InterruptedException {
    Map<String, Object> map = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      map.put((String) arguments[i], arguments[i + 1]);
    }
    return operation(name).callAsOperator(map);
  }

  Path write(String relative, String text) throws IOException {
    Path file = project.resolve(relative);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Writes the skill "demo" with this frontmatter. */
  Path skill(String frontmatter) throws IOException {
    return write("demo/SKILL.md", "---\n" + frontmatter + "\n---\n\nDo the work.\n");
  }

  static JsonNode json(Result result) {
    return new ObjectMapper().valueToTree(result.data());
  }

  static String madeUpToken() {
    return "gh" + "p_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
  }
}
