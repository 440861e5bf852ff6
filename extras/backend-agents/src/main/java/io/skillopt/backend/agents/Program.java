package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An installed CLI, and the owner-only scratch folder that all its launches live in. */
record Program(
    AgentProvider provider, Context context, Credentials credentials, Path executable, Path scratch)
    implements AutoCloseable {
  private static final Pattern FLAG = Pattern.compile("--[a-z][\\w-]*");

  static Program find(AgentProvider provider, Context context, Credentials credentials)
      throws BackendException, IOException {
    String command = context.get(provider.path);
    Path executable =
        candidates(command, context)
            .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
            .findFirst()
            .orElseThrow(
                () ->
                    BackendException.fatal(
                        "cannot find the program "
                            + command
                            + "; install "
                            + provider.title
                            + " on the PATH, or set "
                            + provider.path.key()));
    return new Program(
        provider,
        context,
        credentials,
        executable,
        Files.createTempDirectory("skillopt-" + provider.name() + "-"));
  }

  /** Relative PATH entries are passed over, so that a repository cannot supply the program. */
  private static Stream<Path> candidates(String command, Context context) {
    if (command.contains("/") || command.contains(File.separator)) {
      return Stream.of(context.resolve(Path.of(command)));
    }
    List<String> endings = File.separatorChar == '/' ? List.of("") : List.of(".exe", ".cmd", "");
    String path = context.variable("PATH").or(() -> context.variable("Path")).orElse("");
    return Stream.concat(
            Stream.of(path.split(File.pathSeparator)).map(Path::of),
            Stream.of(context.home().resolve(".local/bin")))
        .filter(Path::isAbsolute)
        .flatMap(folder -> endings.stream().map(ending -> folder.resolve(command + ending)));
  }

  Launch launch() throws BackendException, IOException, InterruptedException {
    return new Launch(this, credentials.environment());
  }

  /**
   * Runs a command that must work, with none of the user's configuration, and returns its output.
   */
  Output inspect(String... arguments) throws BackendException, IOException, InterruptedException {
    try (Launch launch = launch()) {
      launch.usePrivateHome();
      Output output = launch.arguments(List.of(arguments)).probe();
      if (output.status() != 0) {
        throw BackendException.fatal(
            "`"
                + executable
                + " "
                + String.join(" ", arguments)
                + "` failed, so it cannot be isolated: "
                + output.describe("")
                + "; update or repair "
                + provider.title);
      }
      return output;
    }
  }

  /** Refuses a version whose help lacks a flag among the arguments. Returns every flag it has. */
  Set<String> requireFlags(List<String> arguments, String... helpCommand)
      throws BackendException, IOException, InterruptedException {
    Output help = inspect(helpCommand);
    Set<String> flags =
        FLAG.matcher(help.out() + "\n" + help.err())
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    require(
        arguments.stream().filter(argument -> FLAG.matcher(argument).matches()).toList(), flags);
    return flags;
  }

  void require(List<String> needed, Set<String> present) throws BackendException {
    List<String> missing = needed.stream().filter(name -> !present.contains(name)).toList();
    if (!missing.isEmpty()) {
      throw BackendException.fatal(
          "this version of "
              + provider.title
              + " ("
              + executable
              + ") has no "
              + String.join(", ", missing)
              + ", so it cannot promise a replay without tools or instructions; update it, or choose another backend");
    }
  }

  @Override
  public void close() {
    Launch.delete(scratch);
  }
}
