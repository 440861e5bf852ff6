package io.skillopt.internal.app;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.CallHook;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Step;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.harvest.StepCleaner;
import io.skillopt.internal.schedule.Job;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.watch.Chance;
import io.skillopt.internal.watch.Watched;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds an agent to the checks that the person has chosen to enforce. Its hook runs a shell script,
 * which starts skillopt only for a call that a check names, and lets the call through if anything
 * goes wrong.
 */
public final class Guard {
  /** The exit status of {@code skillopt guard} for a refusal, which no failure has. */
  public static final int REFUSED = 42;

  private static final String FOLDER = "guards";
  private static final String SCRIPT =
"""
#!/bin/sh
# Written by `skillopt enforce`, which also removes it.
input=$(cat)
case ${input#*\\"tool_input\\"} in %s) ;; *) exit 0 ;; esac
reason=$(printf %%s "$input" | %s 2>/dev/null)
[ $? = %d ] || exit 0
printf '%%s\\n' "$reason" >&2
exit 2
""";

  private final Host host;
  private final Audits audits;

  public Guard(Host host) {
    this.host = host;
    audits = new Audits(host);
  }

  /**
   * Enforces a rule in the agents of the chosen sources that load it and have hooks, or in none.
   * Returns those sources.
   */
  public List<String> enforce(String id, boolean on) throws IOException {
    return new Rules(host).locked(pending -> on ? switchOn(id) : switchOff(id));
  }

  private List<String> switchOn(String id) throws IOException {
    CheckBook book = audits.book();
    Optional<StepCheck> check = audits.rule(id).check(book);
    RuleBook rules = RuleBook.open(host.state());
    List<String> sources =
        host.sources().stream()
            .filter(source -> source.plugin().hook().isPresent())
            .map(Host.Named::name)
            .filter(
                source ->
                    audits.rulesOf(source, rules).stream().anyMatch(rule -> rule.id().equals(id)))
            .toList();
    if (sources.isEmpty()) {
      throw SkilloptException.refused(
          "no_hook",
          "no chosen agent that loads this rule can be held to it; choose --source claude or dsh");
    }
    if (check.isEmpty()) {
      throw SkilloptException.refused(
          "no_check", id + " has no check; write one with `skillopt check " + id + " --set JSON`");
    }
    CheckBook.Entry entry = book.of(id).checking(check);
    book.put(
        id,
        entry.enforcedIn(
            Stream.concat(entry.enforcedIn().stream(), sources.stream()).distinct().toList()));
    try {
      update(book, sources);
    } catch (IOException | RuntimeException e) {
      try {
        update(audits.book(), sources);
      } catch (IOException | RuntimeException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
    return sources;
  }

  /** The rule stops holding at once, even if a hook cannot be taken off until later. */
  private List<String> switchOff(String id) throws IOException {
    CheckBook book = audits.book();
    if (!book.of(id).enforcedIn().isEmpty()) {
      book.put(id, book.of(id).enforcedIn(List.of()));
      book.save();
    } else if (!book.of(id).settled()) {
      audits.rule(id); // Refuses an id that is mistyped.
    }
    refresh();
    return List.of();
  }

  /**
   * Brings the checks and scripts in line with the rules, and takes off the hook with the last of
   * them. The caller holds the lock.
   */
  void refresh() throws IOException {
    if (Files.isDirectory(folder())) {
      update(audits.book(), List.of());
    } else {
      audits.book().save();
    }
  }

  /** Points the hooks of a project that has moved at its scripts' new place. */
  void followMove(Path formerState) throws IOException {
    if (Files.isDirectory(folder())) {
      List<String> sources = installed();
      for (String source : sources) {
        Optional<CallHook> hook = host.source(source).flatMap(SessionSource::hook);
        if (hook.isPresent()) {
          hook.get().remove(host.context().project(), formerState.resolve(FOLDER).resolve(source));
        }
      }
      update(audits.book(), sources);
    }
  }

  /** Returns whether a source's agent would run its script. The person may have taken it off. */
  boolean isHooked(String source) {
    Path script = folder().resolve(source);
    return Files.exists(script)
        && host.source(source)
            .flatMap(SessionSource::hook)
            .filter(hook -> hook.isActive(host.context().project(), script))
            .isPresent();
  }

  private List<String> installed() {
    return List.of(Objects.requireNonNullElse(folder().toFile().list(), new String[0]));
  }

  /** The book is saved last, so after a failure the stored one says what to go back to. */
  private void update(CheckBook book, List<String> installing) throws IOException {
    Set<String> sources = new TreeSet<>(installing);
    sources.addAll(installed());
    Path project = host.context().project();
    for (String source : sources) {
      Optional<CallHook> hook = host.source(source).flatMap(SessionSource::hook);
      if (hook.isEmpty()) {
        continue;
      }
      List<Watched> rules = enforced(source, book);
      forgetAllBut(rules, source, book);
      Path script = folder().resolve(source);
      if (rules.isEmpty()) {
        hook.get().remove(project, script);
        Files.deleteIfExists(script);
        continue;
      }
      String text = script(source, rules, book);
      if (installing.contains(source)) {
        hook.get().install(project, script);
      }
      AtomicFiles.write(script, text);
      if (!script.toFile().setExecutable(true)) {
        throw new IOException("cannot make " + script + " executable");
      }
    }
    book.save();
  }

  /** A rule that has gone is not enforced if it comes back. */
  private static void forgetAllBut(List<Watched> rules, String source, CheckBook book) {
    for (String id : book.enforced()) {
      if (rules.stream().noneMatch(rule -> book.keyOf(rule.id()).equals(id))) {
        List<String> others = new ArrayList<>(book.of(id).enforcedIn());
        others.remove(source);
        book.put(id, book.of(id).enforcedIn(others));
      }
    }
  }

  private String script(String source, List<Watched> rules, CheckBook book) {
    String signs =
        rules.stream()
            .flatMap(rule -> rule.check(book).stream())
            .flatMap(check -> Chance.signs(check).stream())
            .map(pieces -> "*" + String.join("*", pieces) + "*")
            .distinct()
            .collect(Collectors.joining(" | "));
    Context context = host.context();
    String command =
        Stream.of(
                Job.launcher(context),
                "guard",
                "--source",
                source,
                "--project",
                context.project(),
                "--state-dir",
                context.get(Keys.STATE_DIR))
            .map(word -> Shell.quote(word.toString()))
            .collect(Collectors.joining(" "));
    return SCRIPT.formatted(signs, command, REFUSED);
  }

  /** Returns why the call that a hook describes must not be made, if it must not. */
  public Optional<String> objection(JsonValue call) throws IOException {
    Host.Named<SessionSource> source = host.sources().get(0);
    CheckBook book = audits.book();
    List<Watched> rules = enforced(source.name(), book);
    Optional<CallHook> hook = source.plugin().hook();
    if (rules.isEmpty() || hook.isEmpty()) {
      return Optional.empty();
    }
    Step step =
        cleaned(
            call.get("cwd").text(),
            hook.get()
                .step(
                    host.workspace().now(), call.get("tool_name").text(), call.get("tool_input")));
    List<Step> steps = new ArrayList<>();
    if (rules.stream()
        .flatMap(rule -> rule.check(book).stream())
        .anyMatch(check -> !check.before().isEmpty())) {
      // With no steps to go by, a call that has met the rule could be refused for ever.
      Optional<List<Step>> earlier =
          call.get("agent_id").isPresent()
              ? Optional.empty()
              : earlier(call.get("session_id").text());
      earlier.ifPresent(steps::addAll);
      rules =
          rules.stream()
              .filter(
                  rule -> earlier.isPresent() || rule.check(book).orElseThrow().before().isEmpty())
              .toList();
    }
    steps.add(step);
    List<String> broken = new ArrayList<>();
    for (Watched rule : rules) {
      StepCheck check = rule.check(book).orElseThrow();
      if (Chance.in(check, rule.text(), steps).contains(new Chance(step, true))) {
        broken.add(
            RuleText.visible(rule.text())
                + (check.before().isEmpty()
                    ? ""
                    : " First run: " + String.join(" or ", check.require())));
      }
    }
    return broken.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "skillopt refused this call, by the user's rule:\n" + String.join("\n", broken));
  }

  /** The agent's folder may be anywhere, so paths start at the checkout that the call works in. */
  private Step cleaned(String cwd, Step call) {
    Path project = host.context().project();
    boolean isEdit = call.kind() == Step.Kind.EDIT;
    Path named = project.resolve(cwd).resolve(isEdit ? call.subject() : call.folder()).normalize();
    Path place = named.startsWith(project) ? named : RealPaths.orSame(named);
    Path real = RealPaths.orSame(project);
    Optional<Path> root =
        Stream.concat(
                Repository.around(real, host.workspace().home()).stream()
                    .flatMap(
                        git ->
                            git.worktrees().stream()
                                .map(top -> top.resolve(git.checkout().relativize(real)))),
                Stream.of(project, real))
            .filter(place::startsWith)
            .findFirst();
    String move = root.isEmpty() ? "cd " + Shell.quote(place.toString()) + "\n" : "";
    return StepCleaner.whole(host.workspace())
        .clean(
            root.orElse(project).toString(),
            Step.of(
                call.time(),
                call.tool(),
                call.kind(),
                isEdit ? place.toString() : move + call.subject()));
  }

  /** Enforcing such a check is the person's leave to read the session that it is in. */
  private Optional<List<Step>> earlier(String session) {
    try (Host reading = host.with(Map.of(Keys.READ_STEPS.key(), true))) {
      return reading
          .wiring()
          .harvester()
          .steps(host.workspace().now().minus(Duration.ofDays(1)))
          .stream()
          .filter(each -> each.id().equals(session))
          .findFirst()
          .map(SessionSteps::steps);
    }
  }

  private List<Watched> enforced(String source, CheckBook book) throws IOException {
    return audits.rulesOf(source, RuleBook.open(host.state())).stream()
        .filter(rule -> book.of(rule.id()).enforcedIn().contains(source))
        .toList();
  }

  private Path folder() {
    return host.state().path().resolve(FOLDER);
  }
}
