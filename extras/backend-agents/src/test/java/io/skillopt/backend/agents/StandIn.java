package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;

/**
 * A shell script that plays one CLI. It answers the probes, and for a model call notes what it was
 * given and then runs the test's own lines. Single quotes in its outputs stand for double ones.
 */
final class StandIn {
  private static final String HELP =
      "--output-format --safe-mode --tools --disable-slash-commands --strict-mcp-config --no-session-persistence --system-prompt"
          + " --json --ephemeral --skip-git-repo-check --ignore-rules --strict-config --sandbox --log-level --available-tools"
          + " --disable-builtin-mcps --no-custom-instructions --no-ask-user --no-auto-update --usage-output-file --trust --mode"
          + " --no-session --no-tools --no-skills --no-context-files --no-extensions --no-prompt-templates --no-themes --no-mcp"
          + " --append-system-prompt --pure --format --agent --title\n"
          + "- id: headless-runner\n- id: system-prompt\n- id: tools\n- id: agent-instructions\n- id: tool-bash";

  private static final String SCRIPT =
      """
      #!/bin/sh
      here=${0%/*}
      case "$*" in
        *--help|*--dump-config) exec cat "$here/help" ;;
        'auth status') exec cat "$here/login" ;;
        'features list') printf 'shell_tool stable true\\nunified_exec stable true\\nhooks stable true\\n'; exit ;;
        'debug models --bundled') echo '{"models":[{"slug":"m","tool_mode":"code_mode_only"}]}'; exit ;;
      esac
      printf '%s\\n' "$@" > "$here/arguments"
      cat > "$here/stdin"
      env > "$here/environment"
      ls -A > "$here/workspace"
      . "$here/call"
      """;

  /** What each CLI prints for the answer "Fine.", with 120 tokens in and 30 out. */
  private static final Map<String, String> ANSWERS =
      Map.of(
          "claude",
              prints(
                  "{'type':'result','is_error':false,'num_turns':1,'result':'Fine.','usage':{'input_tokens':100,'cache_read_input_tokens':20,'output_tokens':30}}"),
          "codex",
              prints(
                  "{'type':'item.completed','item':{'type':'error','message':'a mere warning'}}",
                  "{'type':'item.completed','item':{'type':'agent_message','text':'Fine.'}}",
                  "{'type':'turn.completed','usage':{'input_tokens':120,'cached_input_tokens':20,'output_tokens':30}}"),
          "copilot",
              prints(
                      "Package extraction took 5ms",
                      "{'type':'assistant.message','data':{'content':'Fine.'}}")
                  + "("
                  + prints("{'modelMetrics':{'m':{'usage':{'inputTokens':120,'outputTokens':30}}}}")
                  + ") > ../usage.json",
          "cursor",
              prints(
                  "{'type':'result','result':'Fine.','usage':{'inputTokens':120,'outputTokens':30}}"),
          "dsh",
              "echo Fine.; ("
                  + prints(
                      "{'type':'assistant/message','data':{'usage':{'inputTokens':120,'outputTokens':30}}}")
                  + ") > \"$SKILLOPT_EVENTS\"",
          "opencode",
              prints(
                  "{'type':'reasoning','part':{'text':'Hm.'}}",
                  "{'type':'text','part':{'text':'Fine.'}}",
                  "{'type':'step_finish','part':{'reason':'stop','tokens':{'input':100,'output':25,'reasoning':5,'cache':{'read':20}}}}"),
          "pi",
              prints(
                  "{'type':'message_end','message':{'content':[{'type':'thinking','text':'Hm.'},{'type':'text','text':'Fine.'}],"
                      + "'stopReason':'stop','usage':{'input':100,'cacheRead':20,'output':30}}}"));

  final Path home;
  final Map<String, Object> settings = new HashMap<>();
  final Map<String, String> environment = new HashMap<>();
  private final String name;

  StandIn(Path home, String name) throws IOException {
    this.home = home;
    this.name = name;
    Path script = write(name.equals("cursor") ? "bin/cursor-agent" : "bin/" + name, SCRIPT);
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    write("bin/help", HELP);
    write("bin/login", "{\n  \"loggedIn\": true\n}");
    write(".codex/auth.json", "{}");
    first("");
  }

  static String prints(String... lines) {
    return "cat <<'END'\n" + String.join("\n", lines).replace('\'', '"') + "\nEND\n";
  }

  /** Runs these lines in place of the answer. */
  StandIn instead(String lines) throws IOException {
    write("bin/call", lines);
    return this;
  }

  /** Runs these lines and then answers. */
  StandIn first(String lines) throws IOException {
    return instead(lines + "\n" + ANSWERS.get(name));
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    return Files.writeString(home.resolve(file), text);
  }

  String saw(String what) throws IOException {
    return Files.readString(home.resolve("bin").resolve(what));
  }

  Backend backend() {
    environment.put("PATH", home.resolve("bin") + ":/usr/bin:/bin");
    Context.Builder context = Context.builder(home, home).environment(environment);
    settings.forEach(context::setting);
    return java.util.ServiceLoader.load(BackendProvider.class).stream()
        .map(java.util.ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equals(name))
        .findFirst()
        .orElseThrow()
        .create(context.build());
  }

  Reply ask(String model) throws Exception {
    try (Backend backend = backend()) {
      return backend.complete(
          Request.builder(Request.ATTEMPT, Redactor.standard().redact("/context 请 $(date)"))
              .model(model)
              .build());
    }
  }

  BackendException failure() {
    return org.junit.jupiter.api.Assertions.assertThrows(BackendException.class, () -> ask(""));
  }
}
