package io.skillopt.internal.schedule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
 */
final class Cron implements Scheduler {
  private static final String SCRIPT = "run-night.sh";

  /** Debian's cron refuses a command of 1,000 bytes. */
  private static final int MAX_LINE_BYTES = 990;

  private static final Pattern DAILY =
      Pattern.compile("\\s*([0-5]?\\d)\\s+([01]?\\d|2[0-3])\\s+\\*\\s+\\*\\s+\\*\\s");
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
    return read(program()).find(ids()::contains).map(Cron::entry);
  }

  private static Entry entry(String line) {
    Matcher daily = DAILY.matcher(line);
    Optional<LocalTime> time =
        daily.lookingAt()
            ? Optional.of(
                LocalTime.of(Integer.parseInt(daily.group(2)), Integer.parseInt(daily.group(1))))
            : Optional.empty();
    return new Entry(time, !line.contains(SCRIPT), line);
  }

  @Override
  public String install(Job job, LocalTime time) throws IOException, InterruptedException {
    Path script = files.state().path().resolve(SCRIPT);
    List<String> start = List.of("/bin/sh", script.toString());
    String line =
        line(time, Stream.concat(start.stream(), job.arguments().stream()).toList())
            .or(() -> line(time, start))
            .orElseThrow(
                () ->
                    SkilloptException.refused(
                        "invalid_config",
                        "cron cannot start " + script + "; set a plainer state_dir"));
    AtomicFiles.write(script, script(job));
    if (crontab.isEmpty()) {
      throw SkilloptException.failed(
          "scheduler_failed",
          "there is no crontab on the PATH. Install cron, or give your scheduler this line:\n"
              + line);
    }
    Crontab table = read(crontab.get());
    table.put(new String(line.getBytes(UTF_8), ISO_8859_1), ids()::contains);
    write(crontab.get(), table);
    return line;
  }

  @Override
  public int remove(boolean all) throws IOException, InterruptedException {
    Program program = program();
    Crontab table = read(program);
    Set<String> ids = ids();
    int removed = table.remove(id -> all || ids.contains(id));
    if (removed > 0) {
      write(program, table);
    }
    Files.deleteIfExists(files.state().path().resolve(SCRIPT));
    return removed;
  }

  private Program program() {
    return crontab.orElseThrow(
        () -> SkilloptException.failed("scheduler_failed", "there is no crontab on the PATH"));
  }

  /** A project may have been scheduled by another path to the same folder. */
  private Set<String> ids() throws IOException {
    Path project = context.project();
    Set<String> ids = new HashSet<>();
    ids.add(files.id());
    ids.add(Hashes.sha256(RealPaths.of(project).toString()));
    files.scheduled().ifPresent(scheduled -> ids.add(scheduled.id()));
    return ids;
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

  private Optional<String> line(LocalTime time, List<String> words) {
    String command = words.stream().map(Cron::quoteForCron).collect(Collectors.joining(" "));
    String line =
        Crontab.marked(time.getMinute() + " " + time.getHour() + " * * * " + command, files.id());
    boolean fits =
        line.getBytes(UTF_8).length <= MAX_LINE_BYTES
            && line.chars().noneMatch(Character::isISOControl);
    return fits ? Optional.of(line) : Optional.empty();
  }

  /** Cron ends a command at a bare {@code %}, and some crons halve a pair of backslashes. */
  private static String quoteForCron(String word) {
    return quote(word).replaceAll("\\\\(?!')", "\\\\''").replace("%", "'\\%'");
  }

  private static String quote(String word) {
    return word.matches("[\\w./:=,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private String script(Job job) {
    StringBuilder exports = new StringBuilder();
    job.environment()
        .forEach((name, value) -> exports.append("export " + name + "=" + quote(value) + "\n"));
    return """
        #!/bin/sh
        # Written by skillopt schedule (format 1). Schedule again to change it.
        umask 077
        %s[ $# -gt 0 ] || set -- %s
        log=%s
        outcome=%s
        started=$(date -u '+%%Y-%%m-%%dT%%H:%%M:%%SZ')
        record() {
          printf '%s\\n' "$started" "$$" "$1" >"$outcome.$$" && mv "$outcome.$$" "$outcome"
        }
        record null
        {
          cat "$log" 2>/dev/null
          echo "=== $started"
          cd %s && %s "$@" </dev/null
          code=$?
          echo "=== exit $code"
          record "$code"
        } 2>&1 | tail -c %s >"$log.$$" && mv "$log.$$" "$log"
        grep -q '"exit_code": 0}' "$outcome"
        """
        .formatted(
            exports,
            job.arguments().stream().map(Cron::quote).collect(Collectors.joining(" ")),
            quote(files.log().toString()),
            quote(files.outcome().toString()),
            JobFiles.OUTCOME_TEMPLATE,
            quote(context.project().toString()),
            quote(job.launcher().toString()),
            JobFiles.MAX_LOG_BYTES);
  }
}
