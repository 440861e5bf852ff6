package io.skillopt.backend.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.BackendException;
import io.skillopt.support.source.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One run of a CLI: its arguments, its environment, and a folder that is deleted afterwards. */
final class Launch implements AutoCloseable {
  private static final int PROBE_SECONDS = 120;

  /**
   * What a private home keeps: cloud logins, keychains, and the version managers that start CLIs.
   */
  private static final List<String> SHARED_WITH_HOME =
      List.of(
          ".aws",
          ".azure",
          ".config/gcloud",
          ".config/gh",
          "Library/Keychains",
          "Library/Caches",
          ".asdf",
          ".tool-versions",
          ".volta",
          ".nodenv",
          ".config/mise",
          ".local/share/mise");

  /** Variables that would lead a CLI from its private home back to the user's configuration. */
  private static final List<String> HOME_VARIABLES =
      List.of(
          "XDG_CONFIG_HOME",
          "XDG_DATA_HOME",
          "XDG_STATE_HOME",
          "CLAUDE_CONFIG_DIR",
          "CODEX_HOME",
          "COPILOT_HOME",
          "CURSOR_CONFIG_DIR",
          "CURSOR_DATA_DIR",
          "DSH_HOME",
          "DSH_AGENTS_HOME",
          "OPENCODE_CONFIG",
          "OPENCODE_CONFIG_DIR",
          "OPENCODE_CONFIG_CONTENT",
          "PI_CODING_AGENT_DIR");

  private final Program program;
  private final Path folder;
  private final Path workspace;
  private final ProcessBuilder process;

  Launch(Program program, Map<String, String> environment) throws IOException {
    this.program = program;
    folder = Files.createTempDirectory(program.scratch(), "call-");
    workspace = Files.createDirectory(folder.resolve("workspace"));
    process = new ProcessBuilder(program.executable().toString()).directory(workspace.toFile());
    process.environment().clear();
    process.environment().putAll(environment);
    set("HOME", program.context().home()).set("PWD", workspace).set("NO_COLOR", "1");
    // A CLI from npm needs node, which usually stands beside it and is not on cron's PATH.
    set(
        "PATH",
        program.context().variable("PATH").orElse("/usr/bin:/bin")
            + File.pathSeparator
            + program.executable().getParent());
  }

  /** Returns the empty folder that the CLI runs in. */
  Path workspace() {
    return workspace;
  }

  /** Returns a place for a file of this launch. The private home is {@code home}. */
  Path file(String name) {
    return folder.resolve(name);
  }

  Launch arguments(List<String> arguments) {
    process.command().addAll(arguments);
    return this;
  }

  Launch option(String flag, Object value) {
    return arguments(List.of(flag, value.toString()));
  }

  Launch set(String variable, Object value) {
    process.environment().put(variable, value.toString());
    return this;
  }

  Launch unset(String... variables) {
    process.environment().keySet().removeAll(Set.of(variables));
    return this;
  }

  /** Gives the CLI a home with none of the user's instructions, skills, plugins or sessions. */
  void usePrivateHome() throws IOException {
    Path home = Files.createDirectories(file("home"));
    for (String name : SHARED_WITH_HOME) {
      link("home/" + name, program.context().home().resolve(name));
    }
    HOME_VARIABLES.forEach(this::unset);
    set("HOME", home)
        .set("USERPROFILE", home)
        .set("XDG_CACHE_HOME", Folders.named(program.context(), "XDG_CACHE_HOME", ".cache"));
  }

  /** Links to a file of the user's, if it exists, so that a refreshed login is kept. */
  void link(String name, Path target) throws IOException {
    if (Files.exists(target)) {
      Files.createDirectories(file(name).getParent());
      Files.createSymbolicLink(file(name), target);
    }
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    return Files.write(file(name), text.getBytes(UTF_8));
  }

  /** Runs the CLI with the question on its stdin. */
  Output run(Agent.Question question) throws BackendException, IOException, InterruptedException {
    return run(question.text(), program.context().get(AgentProvider.TIMEOUT));
  }

  /** Runs a command of the CLI that calls no model. */
  Output probe() throws BackendException, IOException, InterruptedException {
    try {
      return run("", PROBE_SECONDS);
    } catch (BackendException e) {
      // No model was asked, so a timeout here is not one to charge for.
      throw BackendException.retryable(String.valueOf(e.getMessage()));
    }
  }

  /**
   * The streams are files: no pipe can fill up, or be held open by a child that outlives the CLI.
   */
  private Output run(String input, int seconds)
      throws BackendException, IOException, InterruptedException {
    process
        .redirectInput(write("stdin", input).toFile())
        .redirectOutput(file("stdout").toFile())
        .redirectError(file("stderr").toFile());
    int status = ProcessTree.run(process, program.provider().title, seconds);
    return new Output(
        program,
        status,
        read("stdout"),
        read("stderr"),
        Credentials.secretsIn(process.environment()));
  }

  /** Returns what the CLI wrote to a file, or empty text. */
  String read(String name) throws IOException {
    return Files.exists(file(name)) ? new String(Files.readAllBytes(file(name)), UTF_8) : "";
  }

  @Override
  public void close() {
    delete(folder);
  }

  /** Deletes what it can of a folder, and follows no link. */
  static void delete(Path folder) {
    File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      delete(entry.toPath());
    }
    folder.toFile().delete();
  }
}
