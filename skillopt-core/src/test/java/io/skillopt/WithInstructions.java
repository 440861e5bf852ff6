package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;

import io.skillopt.api.backend.Request;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;

/** A project with instructions, whose agent has a personal file and files for folders. */
abstract class WithInstructions extends WithRecordedTurns {
  static final String NOTES =
      "# Shop\r\n\r\n* Use `requests` for outbound\r\n  HTTP calls.\r\n* Never edit a migration.\r\n";
  Path instructions;

  @BeforeEach
  void writeInstructions() throws IOException {
    instructions = Files.writeString(project.resolve("AGENTS.md"), NOTES);
  }

  @Override
  Skillopt.Builder builder() {
    return super.builder()
        .source(
            "agent",
            new SessionSource() {
              @Override
              public void harvest(Harvest harvest) {}

              @Override
              public AgentLayout layout(Path folder) {
                return SessionSource.super
                    .layout(folder)
                    .alsoReading(folder.resolve("MORE.md"))
                    .withPersonalFile(home.resolve("PERSONAL.md"))
                    .withFolderFiles(
                        sub ->
                            Optional.of(
                                AgentLayout.FolderFile.of(
                                    sub.resolve("AGENTS.md"), "# Here only\n")))
                    .withLimit(
                        (file, size) ->
                            size > 2000 ? Optional.of("past the limit") : Optional.empty());
              }
            });
  }

  /**
   * Has the user say something in a new session, and returns the id of the rule that the model
   * makes of it.
   */
  String offer(String words, String rule, Function<Request, List<Object>> more) throws Exception {
    say("s" + now, words);
    model.miner = request -> lessons(lesson(request, rule, words, more.apply(request).toArray()));
    return night().undecidedRules().entrySet().stream()
        .filter(entry -> entry.getValue().endsWith(rule))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  String offer(String words, String rule, Object... more) throws Exception {
    return offer(words, rule, request -> List.of(more));
  }
}
