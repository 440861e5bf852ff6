package io.skillopt.internal.schedule;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedules through {@code schtasks}, under the task name that the peer uses. */
final class TaskScheduler implements Scheduler {
  private static final String SCRIPT = "run-night.ps1";
  private static final String PREFIX = "SkillOpt-Sleep-";
  private static final Pattern TASK = Pattern.compile(PREFIX + "[0-9a-f]{20}");
  private static final Pattern START = Pattern.compile("<StartBoundary>[\\d-]+T(\\d\\d:\\d\\d)");

  private static final Pattern QUOTED = Pattern.compile("'((?:[^'‘’‚‛]++|['‘’‚‛]{2})*+)'");
  private static final Pattern COMMAND_WORD = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"");
  private static final Pattern PROJECT =
      Pattern.compile("(?m)^Set-Location -LiteralPath " + QUOTED);

  /** Only a task's XML can ask for a missed start to be made up, and for a start on battery. */
  private static final String DEFINITION =
      """
      <?xml version="1.0" encoding="UTF-16"?>
      <Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
        <Triggers>
          <CalendarTrigger>
            <StartBoundary>%s</StartBoundary>
            <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
          </CalendarTrigger>
        </Triggers>
        <Principals>
          <Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal>
        </Principals>
        <Settings>
          <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
          <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
          <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
          <StartWhenAvailable>true</StartWhenAvailable>
        </Settings>
        <Actions Context="Author">
          <Exec><Command>powershell.exe</Command><Arguments>%s</Arguments></Exec>
        </Actions>
      </Task>
      """;

  private final Context context;
  private final JobFiles files;

  TaskScheduler(JobFiles files) {
    this.files = files;
    context = files.context();
  }

  @Override
  public Optional<String> caveat() {
    return Optional.of("scheduling is untested on Windows; check the task in Task Scheduler");
  }

  @Override
  public Optional<Entry> find() throws IOException, InterruptedException {
    return firstOf(files.ids());
  }

  private Optional<Entry> firstOf(Set<String> ids) throws IOException, InterruptedException {
    for (String id : ids) {
      Program.Output xml = schtasks().run("", "/Query", "/TN", task(id), "/XML");
      if (xml.exitCode() == 0) {
        Optional<LocalTime> time =
            START
                .matcher(xml.out())
                .results()
                .findFirst()
                .map(start -> LocalTime.parse(start.group(1)));
        return Optional.of(
            new Entry(
                time,
                !xml.out().contains(SCRIPT),
                xml.out().contains("<StartWhenAvailable>true"),
                ""));
      }
    }
    return Optional.empty();
  }

  @Override
  public String install(Job job, LocalTime time) throws IOException, InterruptedException {
    AtomicFiles.write(script(), script(job));
    return create(time, files.ids());
  }

  @Override
  public boolean follow(Move move) throws IOException, InterruptedException {
    if (!Files.exists(script())) {
      return false;
    }
    String script = Files.readString(script());
    PROJECT
        .matcher(script)
        .results()
        .findFirst()
        .ifPresent(project -> move.alsoFrom(unquote(project.group(1))));
    Optional<LocalTime> time = firstOf(move.oldIds()).flatMap(Entry::time);
    if (time.isPresent()) {
      create(time.get(), move.oldIds());
    }
    AtomicFiles.write(
        script(),
        QUOTED
            .matcher(script)
            .replaceAll(
                text -> Matcher.quoteReplacement(quote(moved(unquote(text.group(1)), move)))));
    return time.isPresent();
  }

  /** A value of the script is one path, a list of them, or the night's command in quoted words. */
  private static String moved(String value, Move move) {
    if (!value.startsWith("\"")) {
      return move.apply("", value);
    }
    Matcher words = COMMAND_WORD.matcher(value);
    StringBuilder command = new StringBuilder();
    for (String previous = ""; words.find(); previous = words.group(1)) {
      words.appendReplacement(
          command, Matcher.quoteReplacement('"' + move.apply(previous, words.group(1)) + '"'));
    }
    return words.appendTail(command).toString();
  }

  /** Creates the project's task, and then deletes any that it had under another name. */
  private String create(LocalTime time, Set<String> formerIds)
      throws IOException, InterruptedException {
    // Task Scheduler expands %NAME% in a task's arguments.
    if (script().toString().matches("(?s).*[\"%\\p{Cntrl}].*")) {
      throw SkilloptException.refused(
          "invalid_config",
          "Task Scheduler cannot start " + script() + "; set a plainer state_dir");
    }
    String arguments =
        "-NoProfile -WindowStyle Hidden -ExecutionPolicy Bypass -File \"" + script() + '"';
    // A first start in the past would count as missed.
    String xml =
        DEFINITION.formatted(
            DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                files.next(time).toLocalDate().atTime(time)),
            arguments.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
    Path definition = files.state().path().resolve("task.xml");
    AtomicFiles.write(definition, ("\uFEFF" + xml).getBytes(StandardCharsets.UTF_16LE));
    String task = task(files.id());
    try {
      run("/Create", "/F", "/TN", task, "/XML", definition.toString());
    } finally {
      Files.delete(definition);
    }
    delete(among(formerIds).and(name -> !name.equals(task)));
    return task + ": powershell.exe " + arguments;
  }

  @Override
  public int remove(boolean all) throws IOException, InterruptedException {
    int removed = delete(all ? name -> true : among(files.ids()));
    Files.deleteIfExists(script());
    return removed;
  }

  private int delete(Predicate<String> names) throws IOException, InterruptedException {
    List<String> tasks =
        TASK.matcher(run("/Query", "/FO", "CSV", "/NH"))
            .results()
            .map(found -> found.group())
            .filter(names)
            .distinct()
            .toList();
    for (String name : tasks) {
      run("/Delete", "/F", "/TN", name);
    }
    return tasks.size();
  }

  private static Predicate<String> among(Set<String> ids) {
    return name -> ids.stream().map(TaskScheduler::task).anyMatch(name::equals);
  }

  private static String task(String id) {
    return PREFIX + id.substring(0, Math.min(id.length(), 20));
  }

  private Path script() {
    return files.state().path().resolve(SCRIPT);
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

  private static String unquote(String inner) {
    return inner.replaceAll("(['‘’‚‛])\\1", "$1");
  }
}
