package io.skillopt.source.codex;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.Step;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodexStepsTest {
  @TempDir Path folder;
  private final List<String> lines = new ArrayList<>();

  private void add(Map<String, ?> payload) {
    lines.add(Json.compact(Map.of("timestamp", "2026-01-01T00:00:00.000Z", "payload", payload)));
  }

  private void call(String tool, Map<String, ?> arguments) {
    add(
        Map.of(
            "type",
            "function_call",
            "call_id",
            "1",
            "name",
            tool,
            "arguments",
            Json.compact(arguments)));
  }

  private void output(Object output) {
    add(Map.of("type", "function_call_output", "call_id", "1", "output", output));
  }

  private void ran(String id, String status) {
    add(
        Map.of(
            "type",
            "item_completed",
            "item",
            Map.of(
                "type",
                "CommandExecution",
                "id",
                id,
                "command",
                List.of("bash", "-lc", "make all"),
                "status",
                status,
                "aggregated_output",
                "printed")));
  }

  private List<Step> read() throws IOException {
    Path file = Files.write(folder.resolve("rollout.jsonl"), lines);
    return CodexSteps.read(Harvest.builder(session -> {}, warning -> {}).build(), List.of(file));
  }

  private List<String> steps() throws IOException {
    return read().stream()
        .map(
            step ->
                "%s %s %s %s"
                    .formatted(step.kind(), step.subject(), step.outcome(), step.output())
                    .strip())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Chunk ID: 1\\nProcess exited with code 0\\nOutput:\\nExit code: 1, rejected by user | OK Exit code: 1, rejected by user
      Chunk ID: 1\\nProcess exited with code 127\\nOutput:\\nprinted                      | FAILED printed
      Exit code: 2\\nWall time: 0 seconds\\nOutput:\\nprinted                             | FAILED printed
      exec_command failed: CreateProcess { message: "Rejected(policy forbids)" }          | REFUSED
      exec_command failed: CreateProcess { message: "No such file" }                      | FAILED
      exec command rejected by user                                                       | REFUSED
      aborted by user after 2.4s                                                          | REFUSED
      """)
  void anOutputsHeaderTellsHowTheCallEnded(String output, String ending) throws IOException {
    call("exec_command", Map.of("cmd", "make"));
    output(output.translateEscapes());

    assertThat(steps()).singleElement().asString().startsWith("COMMAND make " + ending);
  }

  @Test
  void aCommandKeepsTheFolderThatItRanIn() throws IOException {
    call("exec_command", Map.of("cmd", "make", "workdir", "web"));
    output("Output:\n");
    add(
        Map.of(
            "type",
            "item_completed",
            "item",
            Map.of(
                "type",
                "CommandExecution",
                "id",
                "2",
                "command",
                "make",
                "cwd",
                "file:///my%20shop/c++")));

    assertThat(read()).extracting(Step::folder).containsExactly("web", "/my shop/c++");
  }

  @Test
  void anOlderToolTakesWordsAndAnswersInJson() throws IOException {
    call("shell", Map.of("command", List.of("bash", "-lc", "make all")));
    output(
        Json.compact(
            Json.object("output", "a\nb".repeat(900), "metadata", Map.of("exit_code", 2))));

    assertThat(steps())
        .singleElement()
        .asString()
        .startsWith("COMMAND bash -lc 'make all' FAILED a\nb");
  }

  @Test
  void aSlowCommandEndsAsItsItemSaysAndCountsOnce() throws IOException {
    call("exec_command", Map.of("cmd", "make all"));
    output("Process running with session ID 7\nOutput:\n");
    ran("1", "failed");

    assertThat(steps()).containsExactly("COMMAND make all FAILED printed");
  }

  @Test
  void inCodeModeTheItemsAreTheSteps() throws IOException {
    add(
        Map.of(
            "type",
            "custom_tool_call",
            "call_id",
            "1",
            "name",
            "exec",
            "input",
            "await tools.exec_command()"));
    ran("2", "completed");
    ran("3", "declined");
    add(
        Map.of(
            "type",
            "item_completed",
            "item",
            Map.of(
                "type",
                "FileChange",
                "id",
                "4",
                "status",
                "completed",
                "changes",
                Map.of("/a", Map.of("content", "x")))));
    output(List.of(Map.of("type", "input_text", "text", "Script completed")));

    assertThat(steps())
        .containsExactly(
            "COMMAND bash -lc 'make all' OK printed",
            "COMMAND bash -lc 'make all' REFUSED printed",
            "EDIT /a OK",
            "OTHER  OK");
  }

  @Test
  void aPatchIsAnEditOfEachOfItsFilesOnceItHasAResult() throws IOException {
    String error = "apply_patch verification failed: Failed to find expected lines in b:";
    add(
        Map.of(
            "type",
            "custom_tool_call",
            "call_id",
            "1",
            "name",
            "apply_patch",
            "input",
            "*** Begin Patch\n*** Add File: a\n+*** Add File: c\n*** Update File: b\n*** End Patch"));
    assertThat(steps()).isEmpty();

    output(error);
    assertThat(steps()).containsExactly("EDIT a FAILED " + error, "EDIT b FAILED " + error);
  }
}
