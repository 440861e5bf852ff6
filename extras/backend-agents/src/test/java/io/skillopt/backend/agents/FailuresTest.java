package io.skillopt.backend.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "claude|1|{'type':'result','subtype':'success','is_error':true,'result':'Not logged in'}|fatal|no working login",
        "claude|1|{'type':'result','is_error':true,'api_error_status':429,'result':'API Error: Request rejected'}|rate limited|rate limited",
        "claude|1|{'type':'result','is_error':true,'api_error_status':429,'result':'You have hit your weekly limit'}|fatal|quota",
        "claude|1|{'type':'result','is_error':true,'api_error_status':529,'result':'API Error: 529'}|retryable|529",
        "claude|1|{'type':'result','is_error':true,'result':'Prompt is too long'}|refused|context_tokens",
        "claude|1|{'type':'result','is_error':true,'result':'API Error: this appears to violate our Usage Policy'}|refused|Usage Policy",
        "claude|0|{'type':'result','result':'I cannot.','stop_reason':'refusal'}|refused|refused",
        "claude|1|{'type':'result','is_error':true,'result':'Request timed out'}|timed out|timed out",
        "dsh|1|403: Content violates usage guidelines|denied|guidelines",
        "codex|1|{'type':'turn.failed','error':{'message':'status 400: cyber_policy'}}|denied|cyber_policy",
        "dsh|1|403: the input was flagged|refused|flagged",
        "dsh|1|402: in_flight_budget_exhausted|rate limited|402",
        "dsh|1|The server took too long|retryable|too long",
        "claude|0|{'type':'result','is_error':false,'num_turns':0,'result':'Context usage'}|retryable|Context usage",
        "claude|0|Invalid API key|fatal|no working login",
        "codex|1|{'type':'turn.failed','error':{'message':'unexpected status 401 Unauthorized'}}|fatal|no working login",
        "codex|1|{'type':'turn.failed','error':{'message':'You have hit your usage limit. Try again at 9:00.'}}|fatal|9:00",
        "codex|1|{'type':'turn.failed','error':{'message':'exceeded retry limit, last status: 429'}}|rate limited|rate limited",
        "codex|0|{'type':'item.completed','item':{'type':'command_execution'}}|fatal|used a tool",
        "copilot|1|{'type':'session.error','data':{'message':'Authentication failed','statusCode':401}}|fatal|no working login",
        "cursor|0|{'type':'result','is_error':true,'result':'Rate limit exceeded'}|rate limited|rate limited",
        "dsh|1|dsh: QUOTA: Insufficient Balance|fatal|quota",
        "opencode|0|{'type':'error','error':{'name':'APIError','data':{'message':'No','statusCode':401}}}|fatal|no working login",
        "opencode|0|{'type':'tool_use','part':{'state':{'status':'completed'}}}|fatal|used a tool",
        "pi|0|{'type':'message_end','message':{'stopReason':'error','errorMessage':'429: slow down'}}|rate limited|rate limited"
      })
  void anErrorIsAFailureWithItsCause(
      String name, int status, String printed, String kind, String words) throws Exception {
    BackendException failure =
        new StandIn(home, name).instead(StandIn.prints(printed) + "exit " + status).failure();

    assertThat(kindOf(failure)).isEqualTo(kind);
    assertThat(failure).hasMessageContaining(words);
  }

  private static String kindOf(BackendException failure) {
    if (failure.isDenied()) {
      return "denied";
    }
    if (failure.isRetryable()) {
      return failure.isRateLimited()
          ? "rate limited"
          : failure.isTimedOut() ? "timed out" : "retryable";
    }
    return failure.isFatal() ? "fatal" : failure.isRefused() ? "refused" : "failed";
  }

  @Test
  void aQuotaThatLiftsWithinMinutesIsAPause() throws Exception {
    StandIn cli =
        new StandIn(home, "dsh")
            .instead("echo '429: quota exceeded. Please retry in 34s.' >&2; exit 1");
    assertThat(cli.failure().retryAfter()).hasSeconds(34);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "claude|{'type':'result','result':'Fi','stop_reason':'max_tokens'}",
        "claude|{'type':'result','result':'ne.','stop_reason':'end_turn','num_turns':2}",
        "opencode|{'type':'step_finish','part':{'reason':'length'}}",
        "pi|{'type':'message_end','message':{'stopReason':'length'}}"
      })
  void marksAReplyThatWasCutOff(String name, String printed) throws Exception {
    assertThat(new StandIn(home, name).instead(StandIn.prints(printed)).ask("").isCutOff())
        .isTrue();
  }

  @Test
  void aTimeoutEndsTheWholeTreeAndAnOrphanToo() throws Exception {
    StandIn cli =
        new StandIn(home, "pi")
            .instead(
                """
        (sleep 600 & echo $! >> "$here/pids"; sleep 0.6)
        sh -c 'sleep 600 & echo $! >> "$0/pids"; wait' "$here" &
        echo $$ >> "$here/pids"
        wait
        """);
    cli.settings.put("timeout_seconds", 2);

    assertThat(cli.failure())
        .hasMessageContaining("timeout_seconds")
        .matches(BackendException::isTimedOut);
    List<String> pids = cli.saw("pids").lines().toList();
    assertThat(pids).isNotEmpty();
    for (String pid : pids) {
      // A process that has ended, but that nobody has reaped yet, has no command.
      for (int looks = 0; looks < 200 && isRunning(pid); looks++) {
        Thread.sleep(50);
      }
      assertThat(isRunning(pid)).isFalse();
    }
  }

  private static boolean isRunning(String pid) {
    return ProcessHandle.of(Long.parseLong(pid))
        .flatMap(process -> process.info().command())
        .isPresent();
  }

  @Test
  void aMissingProgramNamesItsSetting() throws Exception {
    StandIn cli = new StandIn(home, "codex");
    cli.settings.put("codex_path", "~/absent/codex");
    assertThat(cli.failure()).hasMessageContainingAll("~/absent/codex", "codex_path");
  }

  @Test
  void aMissingLoginIsFoundWithoutACall() throws Exception {
    StandIn claude = new StandIn(home, "claude");
    StandIn codex = new StandIn(home, "codex");
    claude.write("bin/login", "{\n  \"loggedIn\": false\n}");
    Files.delete(home.resolve(".codex/auth.json"));

    assertThat(claude.failure()).hasMessageContaining("log in");
    assertThat(codex.failure()).hasMessageContaining("codex login");
    assertThat(home.resolve("bin/stdin")).doesNotExist();
  }

  @Test
  void aModelNameCannotBeAFlag() {
    assertThatThrownBy(() -> new StandIn(home, "pi").ask("--tools=bash"))
        .hasMessageContaining("not a model's name");
  }

  @ParameterizedTest
  @CsvSource({
    "codex,.codex/config.toml",
    "dsh,.dsh/settings.yaml",
    "opencode,.config/opencode/opencode.json"
  })
  void aBrokenConfigIsNamedAndNotQuoted(String name, String file) throws Exception {
    StandIn cli = new StandIn(home, name);
    cli.write(file, "{hunter2: [");
    assertThat(cli.failure())
        .hasMessageContainingAll(file, "line 1")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "claude|{'type':'result','is_error':true,'result':'API Error: 500','usage':{'output_tokens':70}}|70",
        "claude|{'type':'result','stop_reason':'refusal','usage':{'output_tokens':70}}|70",
        "claude|{'type':'result','is_error':true,'result':'exceeded the output token maximum'}|reserved",
        "claude|{'type':'result','is_error':true,'result':'API Error: 529'}|free",
        "claude|{'type':'result','is_error':true,'result':'Prompt is too long'}|free",
        "codex|{'type':'turn.failed','error':{'message':'stream disconnected'}}|reserved",
        "cursor|{'type':'result','is_error':true,'usage':{'outputTokens':70}}|70",
        "pi|{'type':'message_end','message':{'stopReason':'error','usage':{'output':70}}}|70"
      })
  void aFailureCostsWhatItReportsOrElseWhatWasReserved(String name, String printed, String cost)
      throws Exception {
    BackendException failure = new StandIn(home, name).instead(StandIn.prints(printed)).failure();

    assertThat(
            failure
                .paid()
                .map(Reply::outputTokens)
                .map(tokens -> tokens.isPresent() ? "" + tokens.getAsLong() : "reserved")
                .orElse("free"))
        .isEqualTo(cost);
  }
}
