package io.skillopt.cli;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.Step;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.app.Schedules;
import io.skillopt.internal.app.Setup;
import io.skillopt.internal.commands.NightCommand;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * The {@code init} command: it asks what it must, keeps the answers, runs the first night and opens
 * the review. The conversation is on stderr.
 */
final class Init {
  private static final int STEPS_SHOWN = 5;
  private static final int MOST_BACKENDS = 9;

  private final Terminal terminal;
  private final PrintStream out;
  private final Keyboard keyboard;
  private final boolean asking;
  private final Map<String, Object> choices = new LinkedHashMap<>();

  private Init(Terminal terminal, Keyboard keyboard, boolean asking) {
    this.terminal = terminal;
    this.keyboard = keyboard;
    this.asking = asking;
    out = terminal.err();
  }

  static Result run(Host host, Terminal terminal, boolean yes)
      throws IOException, InterruptedException {
    try (Keyboard keyboard = Keyboard.of(terminal)) {
      return new Init(terminal, keyboard, !yes).setUp(host);
    }
  }

  private Result setUp(Host given) throws IOException, InterruptedException {
    Map<String, Integer> sources = new Setup(given).sources();
    if (sources.isEmpty()) {
      throw SkilloptException.failed(
          "no_sessions",
          "no agent has sessions of "
              + given.context().project()
              + "; run this in a project that you have used one in, or try `skillopt demo`");
    }
    out.println(
        "Sessions of "
            + given.context().project()
            + ": "
            + sources.entrySet().stream()
                .map(each -> each.getValue() + " in " + each.getKey())
                .collect(Collectors.joining(", "))
            + ".");
    if (!new Setup(given).isChosen(Keys.SOURCE)) {
      choices.put(Keys.SOURCE.key(), List.copyOf(sources.keySet()));
    }
    try (Host found = given.with(choices)) {
      chooseBackend(new Setup(found));
      chooseSteps(new Setup(found));
    }
    try (Host host = given.with(choices)) {
      Backend backend = host.optimizer().backend();
      backend.check();
      boolean nightly =
          !backend.isSimulated()
              && !(backend instanceof DeferredBackend)
              && host.jobFiles().scheduled().isEmpty()
              && agrees("\nRun a night every day at 03:17?", false);
      List<AgentPlugin> plugins = new ArrayList<>();
      for (AgentPlugin plugin : AgentPlugin.available(host.context(), sources.keySet())) {
        if (agrees(
            "\nAdd the plugin to "
                + plugin.agent()
                + ", which tells you when offers wait? This runs:\n"
                + plugin.shown(),
            false)) {
          plugins.add(plugin);
        }
      }
      describeNight(host, sources.values().stream().mapToInt(Integer::intValue).sum());
      boolean now = backend.isSimulated() || agrees("Run the first night now?", true);
      Path file = new Setup(host).save();
      out.println("Your choices are in " + file + "; no command needs a flag here.");
      for (AgentPlugin plugin : plugins) {
        plugin.install(terminal).ifPresent(host::warn);
      }
      if (nightly) {
        schedule(host);
      }
      return now
          ? firstNight(host)
          : Result.of(
              Json.object("ok", true, "choices", file.toString()),
              "`skillopt run` runs the first night.");
    } catch (BackendException e) {
      throw SkilloptException.failed(
          "backend_failed",
          "that backend is not ready, so nothing was saved: " + e.getMessage(),
          e);
    }
  }

  private void chooseBackend(Setup setup) throws IOException, InterruptedException {
    if (setup.isChosen(Keys.BACKEND) || !asking) {
      return;
    }
    Map<String, String> backends = setup.backends();
    List<String> ready =
        backends.keySet().stream()
            .filter(name -> "".equals(backends.get(name)))
            .sorted(Comparator.comparing("handoff"::equals))
            .limit(MOST_BACKENDS)
            .toList();
    out.println("\nWhich model should read them?");
    for (int i = 0; i < ready.size(); i++) {
      out.println(
          "  "
              + (i + 1)
              + "  "
              + ready.get(i)
              + (ready.get(i).equals("handoff")
                  ? ": writes prompts to a file, for any model to answer"
                  : ""));
    }
    out.println("  0  none: a preview that finds little");
    out.println(
        "Not set up: "
            + backends.keySet().stream()
                .filter(name -> !ready.contains(name))
                .collect(Collectors.joining(", "))
            + ". `skillopt doctor --backend NAME` says why.");
    int number = -1;
    while (number < 0 || number > ready.size()) {
      number = Character.digit(key("Number:"), 10);
    }
    if (number > 0) {
      choices.put(Keys.BACKEND.key(), ready.get(number - 1));
    }
  }

  private void chooseSteps(Setup setup) throws IOException, InterruptedException {
    List<Step> sample =
        setup.isChosen(Keys.READ_STEPS) || !asking ? List.of() : setup.sampleSteps(STEPS_SHOWN);
    if (!sample.isEmpty()) {
      out.println(
          "\nIt can also read the agent's commands and paths, to find calls that keep failing and rules that are broken.\nFile contents and messages are never read. This is all that it would see of some:");
      sample.forEach(
          step ->
              out.println(
                  "  "
                      + RuleText.clip(
                          RuleText.visible(
                              step.tool()
                                  + " "
                                  + step.subject()
                                  + (step.output().isEmpty() ? "" : "  [" + step.output() + "]")),
                          160)));
      choices.put(Keys.READ_STEPS.key(), agrees("Read steps?", false));
    }
  }

  private void describeNight(Host host, int sessions) throws IOException {
    Setup.Estimate estimate = new Setup(host).estimate();
    if (estimate.sessions() < sessions && new Nights(host).books().log().nights() == 0) {
      out.printf(
          "%nA first night goes back %d hours, which leaves out %s. `skillopt init --lookback-hours 0` reads all.%n",
          host.context().get(Keys.LOOKBACK_HOURS),
          Phrases.count(sessions - estimate.sessions(), "session"));
    }
    if (host.optimizer().backend().isSimulated()) {
      out.println(
          "\nWith no backend this is a preview, and nothing is sent. `skillopt init --backend NAME` chooses one.");
      return;
    }
    int cap = host.context().get(Keys.MAX_TOKENS);
    out.printf(
        Locale.ROOT,
        "%nThe first night sends %s what you typed in %s, some of the agent's answers and its instruction files,%nall with secrets redacted: about %,d tokens to find the lessons, and more to try them%s.%n",
        host.optimizer().name(),
        Phrases.count(estimate.sessions(), "session"),
        estimate.tokens(),
        cap == 0 ? "" : String.format(Locale.ROOT, ", up to %,d in all", cap));
  }

  private void schedule(Host host) throws IOException, InterruptedException {
    try {
      Schedules.schedule(host, OptionalInt.empty(), OptionalInt.empty(), Optional.empty())
          .warnings()
          .forEach(host::warn);
      out.println("Scheduled. `skillopt unschedule` stops it.");
    } catch (SkilloptException e) {
      host.warn("nothing was scheduled: " + e.getMessage());
    }
  }

  private Result firstNight(Host host) throws IOException, InterruptedException {
    Result night =
        NightCommand.result(
            Night.Mode.RUN,
            new Nights(host).run(Night.Mode.RUN, Optional.empty()),
            Optional.empty());
    if (!asking || night.exitCode() != 0 || new Rules(host).read().rules().isEmpty()) {
      return Result.of(
              night.data(), night.text().replace("repeat this command", "run `skillopt run`"))
          .withExitCode(night.exitCode());
    }
    out.println("\n" + night.text().lines().findFirst().orElse(""));
    return Review.run(host, terminal, keyboard);
  }

  private boolean agrees(String question, boolean usual) throws IOException, InterruptedException {
    char key = asking ? ' ' : usual ? 'y' : 'n';
    while (key != 'y' && key != 'n') {
      key = key(question + " [y/n]");
    }
    return key == 'y';
  }

  private char key(String prompt) throws IOException, InterruptedException {
    return keyboard
        .key(prompt)
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "no_answer",
                    "init got no answer, so nothing was changed; a script passes --yes"));
  }
}
