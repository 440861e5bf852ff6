package io.skillopt.source.claude;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaudeStepsTest {
  @TempDir Path home;
  private final Log log = new Log("s", 0).user("Fix it");

  private void call(String id, String tool, String input, String... fields) {
    log.record(
        "assistant",
        "'message':{'content':[{'type':'tool_use','id':'%s','name':'%s','input':%s}]}"
            .formatted(id, tool, input),
        fields);
  }

  private void result(String id, boolean error, String content, String... fields) {
    log.record(
        "user",
        "'message':{'content':[{'content':%s,'is_error':%s,'tool_use_id':'%s','type':'tool_result'}]}"
            .formatted(content, error, id),
        fields);
  }

  private List<String> steps() throws IOException {
    log.answer("Done").save(home);
    List<Step> steps = new ArrayList<>();
    new ClaudeSource(home, home)
        .harvest(
            Harvest.builder(session -> {}, warning -> {})
                .steps((session, all) -> steps.addAll(all))
                .build());
    return steps.stream()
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
      quoteCharacter = '"',
      textBlock =
          """
      Bash         | {'command':'make','description':'x'}  | COMMAND make OK printed
      Read         | {'file_path':'/a'}                    | READ /a OK
      Grep         | {'pattern':'x','path':'src'}          | READ src OK
      Write        | {'content':'x','file_path':'/a'}      | EDIT /a OK
      NotebookEdit | {'notebook_path':'/a'}                | EDIT /a OK
      Skill        | {'skill':'review','args':'x'}         | SKILL review OK
      mcp__db__run | {'command':'x','path':'x'}            | OTHER  OK
      """)
  void aCallGivesItsSubjectAndOnlyACommandItsOutput(String tool, String input, String step)
      throws IOException {
    call("1", tool, input);
    result("1", false, "[{'type':'text','text':'printed'}]");

    assertThat(steps()).containsExactly(step);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Exit code 127\\n/bin/bash: line 1: x: command not found      | FAILED
      Exit code 1\\nPermission to use the port was denied          | FAILED
      The user doesn\\u0027t want to proceed with this tool use.   | REFUSED
      Permission to use Bash with command a\\nb has been denied.   | REFUSED
      PreToolUse:Bash hook error: [guard]: skillopt refused        | REFUSED
      <tool_use_error>Sibling tool call errored</tool_use_error>   | REFUSED
      """)
  void anErrorIsAFailureUnlessTheCallNeverRan(String error, String outcome) throws IOException {
    call("1", "Bash", "{'command':'x'}");
    result("1", true, "'" + error + "'");

    assertThat(steps()).singleElement().asString().startsWith("COMMAND x " + outcome);
  }

  @Test
  void aRecordedRejectionIsARefusalInAnyWords() throws IOException {
    call("1", "Bash", "{'command':'x'}");
    result(
        "1",
        true,
        "'No.'",
        "'type':'user','isSidechain':false,'timestamp':1,'toolUseResult':'No.'",
        "'permissionDecision':{'decision':'reject'}");

    assertThat(steps()).containsExactly("COMMAND x REFUSED No.");
  }

  @Test
  void anErrorLosesItsTagsAndALongOutputItsEnd() throws IOException {
    call("1", "Skill", "{'skill':'x'}");
    call("2", "Bash", "{'command':'x'}");
    result("1", true, "'<tool_use_error>Unknown skill: x</tool_use_error>'");
    result("2", false, "'" + "中".repeat(5000) + "'");

    assertThat(steps())
        .containsExactly(
            "SKILL x FAILED Unknown skill: x", "COMMAND x OK " + "中".repeat(200) + "…");
  }

  @Test
  void aRepeatedRecordASubAgentsCallAndAPendingOneAreNoSteps() throws IOException {
    for (int i = 0; i < 2; i++) {
      call("1", "Read", "{'file_path':'/a'}");
      result("1", false, "''");
    }
    call("2", "Read", "{'file_path':'/b'}", "'isSidechain':true");
    result("2", false, "''", "'isSidechain':true");
    call("3", "Bash", "{'command':'git commit'}");

    assertThat(steps()).containsExactly("READ /a OK");
  }
}
