package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the command line in this JVM, with a home, a project and an environment of its own. */
final class Sandbox {
  /** How a command ended. */
  record Outcome(int exit, String out, String err) {
    Node json() throws IOException {
      return Json.parse(out);
    }
  }

  final Path home;
  final Path project;
  final Map<String, String> environment = new HashMap<>();

  Path workingDirectory;

  Sandbox(Path folder) throws IOException {
    home = Files.createDirectories(folder.resolve("home"));
    project = Files.createDirectories(folder.resolve("project"));
    workingDirectory = project;
    environment.put("HOME", home.toString());
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Runs a command in the project. */
  Outcome run(String... args) {
    return pipe("", args);
  }

  Outcome pipe(String stdin, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        new Cli(terminal(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err))
            .run(List.of(args));
    return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  Terminal terminal(InputStream in, OutputStream out, OutputStream err) {
    return new Terminal(
        in,
        new PrintStream(out, true, UTF_8),
        new PrintStream(err, true, UTF_8),
        workingDirectory,
        environment,
        false);
  }
}
