package io.skillopt.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Schedules with a stand-in crontab, and runs the entries as cron would with a stand-in launcher.
 */
abstract class Scheduling {
  @TempDir Path folder;
  Sandbox sandbox;
  Path table;

  @BeforeEach
  void standIns() throws IOException {
    sandbox = new Sandbox(folder.resolve("it's 100% \\\\% $(ours) 家"));
    table = folder.resolve("table");
    program(
        "crontab",
        """
        if [ "$1" = - ]; then /bin/cat >"$T/table"
        elif [ -f "$T/table" ]; then /bin/cat "$T/table"
        else echo "no crontab for dev" >&2; exit 1; fi
        """);
    Path launcher =
        program(
            "skillopt",
            "printf '%s\\n' \"$@\" >\"$T/arguments\"; env >\"$T/env\"; echo >>\"$T/nights\"");
    sandbox.environment.put("PATH", launcher.getParent().toString());
    sandbox.environment.put("SKILLOPT_LAUNCHER", launcher.toString());
  }

  Path program(String name, String body) throws IOException {
    Path file =
        Sandbox.write(
            folder.resolve("bin").resolve(name), "#!/bin/sh\nT='" + folder + "'\n" + body + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  /** Runs the entry as Debian's cron does: in a bare environment, and only up to a bare %. */
  int fire() throws Exception {
    return fire("# project-sha256=");
  }

  int fire(String mark) throws Exception {
    String command =
        Files.readAllLines(table).stream()
            .filter(line -> line.contains(mark))
            .findFirst()
            .orElseThrow()
            .split(" ", 6)[5];
    String unescaped =
        Pattern.compile("\\\\([%\\\\])|%.*")
            .matcher(command)
            .replaceAll(match -> match.group(1) == null ? "" : "$1");
    ProcessBuilder cron = new ProcessBuilder("/bin/sh", "-c", unescaped);
    cron.environment().clear();
    return cron.start().waitFor();
  }

  /** Plays Task Scheduler, with one file of XML for each task. */
  Path useWindows() throws IOException {
    sandbox.environment.put("OS", "Windows_NT");
    program(
        "schtasks",
        """
        PATH=/usr/bin:/bin
        case "$1 $2" in
          '/Create /F') cp "$6" "$T/tasks/$4" ;;
          '/Delete /F') rm "$T/tasks/$4" ;;
          '/Query /TN') [ -f "$T/tasks/$3" ] && tr -d '\\000' <"$T/tasks/$3" ;;
          *) ls "$T/tasks" ;;
        esac
        """);
    return Files.createDirectories(folder.resolve("tasks"));
  }
}
