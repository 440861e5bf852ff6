package io.skillopt.internal.schedule;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedules through {@code schtasks}, under the task name that the peer uses. */
final class TaskScheduler implements Scheduler {
  private static final String SCRIPT = "run-night.ps1";
  private static final String PREFIX = "SkillOpt-Sleep-";
  private static final Pattern TASK = Pattern.compile(PREFIX + "[0-9a-f]{20}");
  private static final Pattern START = Pattern.compile("<StartBoundary>[\\d-]+T(\\d\\d:\\d\\d)");

  private final Context context;
  private final JobFiles files;
  private final String task;

  TaskScheduler(JobFiles files) {
    this.files = files;
    context = files.context();
    task = PREFIX + files.id().substring(0, 20);
  }

  @Override
  public Optional<String> caveat() {
    return Optional.of("scheduling is untested on Windows; check the task in Task Scheduler");
  }

  @Override
  public Optional<Entry> find() throws IOException, InterruptedException {
    Program.Output xml = schtasks().run("", "/Query", "/TN", task, "/XML");
    if (xml.exitCode() != 0) {
      return Optional.empty();
    }
    Optional<LocalTime> time =
        START
            .matcher(xml.out())
            .results()
            .findFirst()
            .map(start -> LocalTime.parse(start.group(1)));
    return Optional.of(new Entry(time, !xml.out().contains(SCRIPT), ""));
  }

  @Override
  public String install(Job job, LocalTime time) throws IOException, InterruptedException {
    Path script = files.state().path().resolve(SCRIPT);
    AtomicFiles.write(script, script(job));
    // schtasks turns single quotes into double ones.
    String command = "powershell.exe -NoProfile -ExecutionPolicy Bypass -File '" + script + "'";
    if (script.toString().matches(".*['%].*")) {
      throw SkilloptException.refused(
          "invalid_config", "Task Scheduler cannot start " + script + "; set a plainer state_dir");
    }
    run("/Create", "/F", "/SC", "DAILY", "/ST", time.toString(), "/TN", task, "/TR", command);
    return task + ": " + command;
  }

  @Override
  public int remove(boolean all) throws IOException, InterruptedException {
    List<String> tasks =
        TASK.matcher(run("/Query", "/FO", "CSV", "/NH"))
            .results()
            .map(found -> found.group())
            .filter(name -> all || name.equals(task))
            .distinct()
            .toList();
    for (String name : tasks) {
      run("/Delete", "/F", "/TN", name);
    }
    Files.deleteIfExists(files.state().path().resolve(SCRIPT));
    return tasks.size();
  }

  private Program schtasks() {
    return Program.find(context, "schtasks")
        .orElseThrow(
            () -> SkilloptException.failed("scheduler_failed", "there is no schtasks on the PATH"));
  }

  private String run(String... arguments) throws IOException, InterruptedException {
    Program.Output output = schtasks().run("", arguments);
    if (output.exitCode() != 0) {
      throw schtasks().failure("schtasks " + arguments[0], output);
    }
    return output.out();
  }

  /** The command reaches cmd as a variable, whose value cmd does not expand a second time. */
  private String script(Job job) {
    Map<String, String> environment = new LinkedHashMap<>(job.environment());
    environment.put(
        "SKILLOPT_NIGHT",
        Stream.concat(Stream.of(job.launcher().toString()), job.arguments().stream())
            .map(word -> word.replaceAll("\\R", " ").replaceAll("(\\\\++)(?=\"|$)", "$1$1"))
            .map(word -> '"' + word.replace("\"", "\"\"") + '"')
            .collect(Collectors.joining(" ", "", " 2>&1")));
    StringBuilder exports = new StringBuilder();
    environment.forEach(
        (name, value) -> exports.append("$env:" + name + " = " + quote(value) + "\n"));
    // Without a byte order mark, Windows PowerShell reads a script in the local code page.
    return "\uFEFF"
        + """
        # Written by skillopt schedule (format 1). Schedule again to change it.
        %s$log = %s
        $started = [DateTime]::UtcNow.ToString('s') + 'Z'
        function Save-Outcome($code) {
          $text = '%s'.Replace('START', $started).Replace('PID', "$PID").Replace('CODE', "$code")
          [IO.File]::WriteAllText(%s, $text)
        }
        Save-Outcome 'null'
        Set-Location -LiteralPath %s
        $output = cmd.exe /d /c '%%SKILLOPT_NIGHT%%' | Out-String
        $code = $LASTEXITCODE
        Save-Outcome $code
        $text = "=== $started`n$output=== exit $code`n"
        if (Test-Path -LiteralPath $log) { $text = [IO.File]::ReadAllText($log) + $text }
        [IO.File]::WriteAllText($log, $text.Substring([Math]::Max(0, $text.Length - %s)))
        exit $code
        """
            .formatted(
                exports,
                quote(files.log().toString()),
                JobFiles.OUTCOME_TEMPLATE.formatted("START", "PID", "CODE"),
                quote(files.outcome().toString()),
                quote(context.project().toString()),
                JobFiles.MAX_LOG_BYTES);
  }

  /** PowerShell also takes typographic single quotes for quotes. */
  private static String quote(String text) {
    return "'" + text.replaceAll("['‘’‚‛]", "$0$0") + "'";
  }
}
