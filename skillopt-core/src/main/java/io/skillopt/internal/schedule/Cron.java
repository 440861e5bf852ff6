package io.skillopt.internal.schedule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Resources;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Schedules through the {@code crontab} program.
 *
 * <p>The line starts a script in the project's state folder, which sets the environment, bounds the
 * log and records how the night ended. The night's arguments are on the line too, where {@code
 * crontab -l} shows them, unless cron could not hold them; then the script's own copy serves.
 *
 * <p>Cron passes over a time at which the machine is asleep. So a second line has the script look
 * every ten minutes whether the daily line was missed, and if so run it.
 */
final class Cron implements Scheduler {
  private static final String SCRIPT = "run-night.sh";

  /** Debian's cron refuses a command of 1,000 bytes. */
  private static final int MAX_LINE_BYTES = 990;

  private static final Pattern DAILY =
      Pattern.compile("\\s*([0-5]?\\d)\\s+([01]?\\d|2[0-3])\\s+\\*\\s+\\*\\s+\\*\\s");
  private static final Pattern TIME_FIELDS = Pattern.compile("\\s*(@\\w+|\\S+(\\s+\\S+){4})\\s");
  private static final Pattern PROJECT = Pattern.compile("(?m)^  cd (" + ShellWords.WORD + ") && ");
  private static final String IF_MISSED = "--if-missed";
  private static final Pattern NONE_YET =
      Pattern.compile("no crontab for|can't open '[^']*': No such file", Pattern.CASE_INSENSITIVE);

  private final Context context;
  private final JobFiles files;
  private final Optional<Program> crontab;

  Cron(JobFiles files) {
    this.files = files;
    context = files.context();
    crontab = Program.find(context, "crontab");
  }

  @Override
  public Optional<Entry> find() throws IOException, InterruptedException {
    if (crontab.isEmpty() && files.scheduled().isEmpty()) {
      return Optional.empty();
    }
    List<String> lines = read(program()).find(files.ids()::contains);
    return lines.stream()
        .filter(Crontab::isDaily)
        .findFirst()
        .map(line -> entry(line, lines.size() > 1));
  }

  private static Entry entry(String line, boolean makesUp) {
    Matcher daily = DAILY.matcher(line);
    Optional<LocalTime> time =
        daily.lookingAt()
            ? Optional.of(
                LocalTime.of(Integer.parseInt(daily.group(2)), Integer.parseInt(daily.group(1))))
            : Optional.empty();
    return new Entry(time, !line.contains(SCRIPT), makesUp, line);
  }

  @Override
  public String install(Job job, LocalTime time) throws IOException, InterruptedException {
    String daily = time.getMinute() + " " + time.getHour() + " * * * ";
    String line =
        fitting(
            Crontab.daily(daily + start(job.arguments()), files.id()),
            Crontab.daily(daily + start(List.of()), files.id()));
    String makeUp =
        fitting(
            Crontab.makeUp(
                "*/10 * * * * " + start(List.of(IF_MISSED)) + " >/dev/null 2>&1", files.id()));
    AtomicFiles.write(script(), script(job));
    if (crontab.isEmpty()) {
      throw SkilloptException.failed(
          "scheduler_failed",
          "there is no crontab on the PATH. Install cron, or give your scheduler this line:\n"
              + line);
    }
    Crontab table = read(crontab.get());
    // No night before this moment was missed.
    long localMinutes = LocalDateTime.now(context.clock()).toEpochSecond(ZoneOffset.UTC) / 60;
    AtomicFiles.write(files.lastStart(), localMinutes + "\n");
    table.put(List.of(toBytes(line), toBytes(makeUp)), files.ids()::contains);
    write(crontab.get(), table);
    return line;
  }

  /** Only the paths change, so the time, the settings and any edit by hand stay as they are. */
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
        .ifPresent(project -> move.alsoFrom(ShellWords.unquote(project.group(1))));
    Crontab table =
        crontab.isEmpty() && files.scheduled().isEmpty() ? new Crontab("") : read(program());
    List<String> entry =
        table.find(move.oldIds()::contains).stream()
            .map(line -> toBytes(moved(fromBytes(line), move)))
            .toList();
    if (!entry.isEmpty()) {
      table.put(entry, id -> move.oldIds().contains(id) || id.equals(files.id()));
      write(program(), table);
    }
    AtomicFiles.write(script(), ShellWords.rewrite(script, move::apply, Shell::quote));
    return !entry.isEmpty();
  }

  private String moved(String line, Move move) {
    String whole = ShellWords.rewrite(line, move::apply, ShellWords::quoteForCron);
    Matcher time = TIME_FIELDS.matcher(line);
    return time.lookingAt() && Crontab.isDaily(line)
        ? fitting(whole, Crontab.daily(time.group() + start(List.of()), files.id()))
        : fitting(whole);
  }

  @Override
  public int remove(boolean all) throws IOException, InterruptedException {
    Program program = program();
    Crontab table = read(program);
    Predicate<String> ids = all ? id -> true : files.ids()::contains;
    boolean present = !table.find(ids).isEmpty();
    int removed = table.remove(ids);
    if (present) {
      write(program, table);
    }
    Files.deleteIfExists(script());
    return removed;
  }

  private Program program() {
    return crontab.orElseThrow(
        () -> SkilloptException.failed("scheduler_failed", "there is no crontab on the PATH"));
  }

  /**
   * Only "there is none yet" counts as empty: after any other failure, a write would erase jobs.
   */
  private static Crontab read(Program crontab) throws IOException, InterruptedException {
    Program.Output listed = crontab.run("", "-l");
    if (listed.exitCode() == 0) {
      return new Crontab(listed.out());
    }
    if (NONE_YET.matcher(listed.err()).find()) {
      return new Crontab("");
    }
    throw crontab.failure("crontab -l", listed);
  }

  private static void write(Program crontab, Crontab table)
      throws IOException, InterruptedException {
    Program.Output written = crontab.run(table.text(), "-");
    if (written.exitCode() != 0) {
      throw crontab.failure("crontab", written);
    }
  }

  private String start(List<String> arguments) {
    return Stream.concat(Stream.of("/bin/sh", script().toString()), arguments.stream())
        .map(ShellWords::quoteForCron)
        .collect(Collectors.joining(" "));
  }

  /** Returns the first of these lines that cron can hold. */
  private String fitting(String... lines) {
    return Stream.of(lines)
        .filter(
            line ->
                line.getBytes(UTF_8).length <= MAX_LINE_BYTES
                    && line.chars().noneMatch(c -> c != '\t' && Character.isISOControl(c)))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "invalid_config",
                    "cron cannot start " + script() + "; set a plainer state_dir"));
  }

  /** A crontab's text is held as one character for each byte. */
  private static String toBytes(String line) {
    return new String(line.getBytes(UTF_8), ISO_8859_1);
  }

  private static String fromBytes(String line) {
    return new String(line.getBytes(ISO_8859_1), UTF_8);
  }

  private Path script() {
    return files.state().path().resolve(SCRIPT);
  }

  /** The job's own values come first. The rest is the same for every job. */
  private String script(Job job) {
    StringBuilder exports = new StringBuilder();
    job.environment()
        .forEach(
            (name, value) -> exports.append("export " + name + "=" + Shell.quote(value) + "\n"));
    return """
        #!/bin/sh
        # Written by skillopt schedule (format 2). Schedule again to change it.
        umask 077
        %s[ $# -gt 0 ] || set -- %s
        id=%s
        log=%s
        log_bytes=%s
        outcome=%s
        outcome_format=%s
        last_start=%s
        night() {
          cd %s && %s "$@"
        }

        """
            .formatted(
                exports,
                job.arguments().stream().map(Shell::quote).collect(Collectors.joining(" ")),
                files.id(),
                Shell.quote(files.log().toString()),
                JobFiles.MAX_LOG_BYTES,
                Shell.quote(files.outcome().toString()),
                Shell.quote(JobFiles.OUTCOME_TEMPLATE),
                Shell.quote(files.lastStart().toString()),
                Shell.quote(context.project().toString()),
                Shell.quote(job.launcher().toString()))
        + Resources.text(Cron.class, SCRIPT);
  }
}
