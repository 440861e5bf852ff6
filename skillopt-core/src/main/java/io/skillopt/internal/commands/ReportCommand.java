package io.skillopt.internal.commands;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.peer.StagingFiles;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The {@code report} command: opens a night's page, or gives its path when there is no display. */
final class ReportCommand {
  private ReportCommand() {}

  static Result run(Host host, Arguments arguments) throws IOException {
    Optional<Path> folder = Selections.folder(host, Selections.of(host, arguments));
    Path report =
        folder
            .flatMap(StagingFiles::report)
            .orElseThrow(
                () ->
                    SkilloptException.failed(
                        "no_staging", "there is no report yet; run `skillopt run` first"));
    // A page that came with a clone could run scripts, so only our own is opened.
    boolean ours =
        RuleBook.open(host.state())
            .folder(StagingArea.name(folder.orElseThrow()))
            .filter(it -> !it.foreign())
            .isPresent();
    boolean opened = ours && !arguments.flag("noOpen") && open(host, report);
    return Result.of(
        Json.object("ok", true, "report", report.toString(), "opened", opened), report + "\n");
  }

  private static boolean open(Host host, Path page) {
    Optional<String> opener = opener(host.context());
    if (opener.isEmpty()) {
      return false;
    }
    ProcessBuilder process = new ProcessBuilder(opener.get(), page.toString());
    process.environment().clear();
    process.environment().putAll(host.context().environment());
    process
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD);
    try {
      process.start().getOutputStream().close();
      return true;
    } catch (IOException e) {
      host.warn("cannot start " + opener.get() + "; open the file in a browser");
      return false;
    }
  }

  private static Optional<String> opener(Context context) {
    String system = System.getProperty("os.name", "");
    if (system.startsWith("Mac") || system.startsWith("Windows")) {
      boolean remote = context.variable("SSH_CONNECTION").isPresent();
      return remote
          ? Optional.empty()
          : Optional.of(system.startsWith("Mac") ? "open" : "explorer");
    }
    return context
        .variable("DISPLAY")
        .or(() -> context.variable("WAYLAND_DISPLAY"))
        .map(display -> "xdg-open");
  }
}
