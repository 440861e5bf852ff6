package io.skillopt.source.dsh;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.Step;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The results are worded as DSH 0.1.0-rc.8 words them. */
class DshStepsTest {
  private static final String MAKE = "{'command':'make'}";

  @TempDir Path home;
  private final Log log = new Log("s", 0).turn("Fix it", "Done");

  private static String text(String text) {
    return "[{'type':'text','text':" + Json.compact(text) + "}]";
  }

  private static Log call(Log log, String tool, String arguments) {
    return log.event(
        "tool/call",
        "{'callId':'1','name':'%s','arguments':%s}"
            .formatted(tool, Json.compact(arguments.replace('\'', '"'))));
  }

  private void answered(String tool, String arguments, boolean error, String output) {
    call(log, tool, arguments)
        .event(
            "tool/result",
            "{'message':{'source':{'callId':'1'},'content':[{'type':'tool-result','isError':%s,'content':%s}]}}"
                .formatted(error, text(output)));
  }

  private List<Step> read(Log written) throws IOException {
    written.save(home);
    List<Step> steps = new ArrayList<>();
    new DshSource(home, home, home, Set.of("tool/code-dispatch-start"))
        .harvest(
            Harvest.builder(session -> {}, warning -> {})
                .steps((session, all) -> steps.addAll(all))
                .build());
    return steps;
  }

  private List<String> steps(Log written) throws IOException {
    return read(written).stream()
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
      bash               | {'command':'make','description':'x'} | COMMAND make OK printed
      read               | {'file_path':'a'}                    | READ a OK
      grep               | {'pattern':'x','path':'src'}         | READ src OK
      write              | {'content':'x','file_path':'a'}      | EDIT a OK
      str_replace_editor | {'command':'view','path':'/a'}       | READ /a OK
      str_replace_editor | {'command':'insert','path':'/a'}     | EDIT /a OK
      skill              | {'name':'review'}                    | SKILL review OK
      run_code           | {'code':'x'}                         | OTHER  OK
      read               | {'file_path':                        | READ  OK
      """)
  void aCallGivesItsSubjectAndOnlyACommandItsOutput(String tool, String arguments, String step)
      throws IOException {
    answered(tool, arguments, false, "printed");

    assertThat(steps(log)).containsExactly(step);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [exit code: 2]              | FAILED
      [killed by signal: SIGTERM] | FAILED
      [exit code: 2]\\nand more   | OK
      """)
  void aCommandsLastLineTellsHowItEndedHoweverMuchItPrinted(String end, String outcome)
      throws IOException {
    answered("bash", MAKE, false, "line\n".repeat(500) + end.translateEscapes());

    assertThat(steps(log)).singleElement().asString().startsWith("COMMAND make " + outcome);
  }

  @Test
  void aCommandKeepsTheFolderThatItRanIn() throws IOException {
    answered("bash", "{'command':'make','workdir':'web'}", false, "");

    assertThat(read(log)).extracting(Step::folder).containsExactly("web");
  }

  @Test
  void whatACommandComplainedOfComesFirst() throws IOException {
    answered(
        "bash",
        MAKE,
        false,
        "line\n".repeat(500) + "[stderr]\nbash: line 1: cc: command not found\n[exit code: 127]");

    assertThat(steps(log)).singleElement().asString().contains("cc: command not found");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cannot read "/shop/approval.js": not found                           | FAILED
      skill "x" is unknown or no longer available                          | FAILED
      the user rejected tool "read"                                        | REFUSED
      approval for tool "read" was cancelled                               | REFUSED
      tool "read" requires approval, but no approval channel is available  | REFUSED
      tool call aborted before dispatch                                    | REFUSED
      skillopt refused this call                                           | REFUSED
      """)
  void anErrorIsAFailureUnlessTheCallNeverRan(String error, String outcome) throws IOException {
    answered("read", "{'file_path':'a'}", true, "Error: " + error);

    assertThat(steps(log)).containsExactly("READ a " + outcome + " Error: " + error);
  }

  @Test
  void codeModesCallsAreStepsAndPendingOnesAreNot() throws IOException {
    String inner = "{'subCallId':'1:code:1','name':'bash','arguments':" + MAKE;
    call(log, "run_code", "{}")
        .event("tool/code-dispatch-start", inner + "}")
        .event(
            "tool/code-dispatch",
            inner + ",'isError':false,'content':" + text("[exit code: 1]") + "}")
        .event("tool/code-dispatch-start", inner + "}");

    assertThat(steps(log)).containsExactly("COMMAND make FAILED [exit code: 1]");
  }

  @Test
  void version4HasTheResultInTheMessageItself() throws IOException {
    Log newer =
        call(new Log("s", 4).turn("Fix it", "Done"), "bash", MAKE)
            .event(
                "tool/result",
                "{'message':{'source':{'callId':'1'},'isError':true,'content':"
                    + text("Error: x")
                    + "}}");

    assertThat(steps(newer)).containsExactly("COMMAND make FAILED Error: x");
  }
}
