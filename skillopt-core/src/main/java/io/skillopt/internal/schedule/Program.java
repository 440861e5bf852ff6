package io.skillopt.internal.schedule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program on the context's PATH. Its input and output are bytes, held one to a character. */
public record Program(Path path, Context context) {
  private static final int TIMEOUT_SECONDS = 30;

  record Output(int exitCode, String out, String err) {}

  public static Optional<Program> find(Context context, String name) {
    return folders(context).stream()
        .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(file -> new Program(file, context));
  }

  /** Returns the PATH's folders, but for relative ones, which would be the project's to fill. */
  static List<String> folders(Context context) {
    String path = context.variable("PATH").or(() -> context.variable("Path")).orElse("");
    return Arrays.stream(path.split(File.pathSeparator, -1))
        .filter(folder -> new File(folder).isAbsolute())
        .distinct()
        .toList();
  }

  Output run(String input, String... arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("skillopt");
    Path in = folder.resolve("in");
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    try {
      Files.writeString(in, input, ISO_8859_1);
      ProcessBuilder builder =
          new ProcessBuilder(
                  Stream.concat(Stream.of(path.toString()), Stream.of(arguments)).toList())
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().clear();
      builder.environment().putAll(context.environment());
      builder.environment().put("LC_ALL", "C");
      Process process = builder.start();
      try {
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          throw SkilloptException.failed(
              "scheduler_failed", path + " gave no answer in " + TIMEOUT_SECONDS + " seconds");
        }
      } finally {
        process.destroyForcibly();
      }
      return new Output(
          process.exitValue(),
          Files.readString(out, ISO_8859_1),
          Files.readString(err, ISO_8859_1));
    } finally {
      for (Path file : List.of(in, out, err, folder)) {
        Files.deleteIfExists(file);
      }
    }
  }

  SkilloptException failure(String what, Output output) {
    String reason = output.err().isBlank() ? "exit " + output.exitCode() : output.err().strip();
    return SkilloptException.failed(
        "scheduler_failed",
        what
            + " failed ("
            + context.redactor().redact(reason).cut(300)
            + "), so the schedule is unchanged");
  }
}
