package io.skillopt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.api.state.StateStore;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.app.Audits;
import io.skillopt.internal.app.Decisions;
import io.skillopt.internal.app.Forgetting;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.PluginOperations;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.commands.Catalog;
import io.skillopt.internal.commands.NightCommand;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.harvest.StepCleaner;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Nearest;
import io.skillopt.support.store.StoreFileSystem;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * skillopt for one project.
 *
 * <pre>{@code
 * try (Skillopt skillopt = Skillopt.builder(project).source("claude").backend("openai").build()) {
 *   if (skillopt.run().isAccepted()) {
 *     skillopt.adopt();
 *   }
 * }
 * }</pre>
 *
 * <p>It is thread-safe and holds no static state, so one JVM can serve many projects. One night or
 * adoption at a time works on a project, across processes. Bad input is a {@link
 * SkilloptException}. It logs to the {@link System.Logger} named {@code io.skillopt}.
 */
public final class Skillopt implements AutoCloseable {
  private final Host host;
  private final RecordedSessions recorder;

  private Skillopt(Host host) {
    this.host = host;
    recorder = new RecordedSessions(host.workspace(), host.state());
  }

  /** Starts on the project in this folder. */
  public static Builder builder(Path project) {
    return new Builder(project);
  }

  /**
   * Starts building a skillopt for one tenant of a service. Its state and its documents are all in
   * the store, and nothing is written to disk.
   */
  public static Builder builder(StateStore store, String tenant) {
    FileSystem files = new StoreFileSystem(store, tenant);
    Builder builder = new Builder(files.getPath("/project")).home(files.getPath("/home"));
    builder.hosts.tenant(tenant);
    return builder;
  }

  /**
   * Replaces the text of the instruction file, as a hand edit would. Keep the learned block of
   * {@link #instructions()} in it.
   */
  public void setInstructions(String text) throws IOException {
    new Rules(host)
        .locked(
            pending -> {
              Path file = Links.realPath(host.wiring().targets().instructionFile().path());
              Document.of(host.wiring().targets().instructionFile(), text.getBytes(UTF_8));
              AtomicFiles.createDirectories(Objects.requireNonNull(file.getParent()));
              AtomicFiles.publish(
                  file, draft -> AtomicFiles.draft(file, draft, text.getBytes(UTF_8)));
              return file;
            });
  }

  /**
   * Learns from the new sessions and stages what it finds.
   *
   * @throws SkilloptException if the backend, the agent or the judge is dead, with what it threw as
   *     the cause; the next night takes up the work
   */
  public NightResult run() throws IOException, InterruptedException {
    return night(Night.Mode.RUN, Optional.empty());
  }

  /** Like {@link #run()}, on the tasks in a reviewed file. */
  public NightResult run(Path tasksFile) throws IOException, InterruptedException {
    return night(Night.Mode.RUN, Optional.of(new Nights(host).tasks(tasksFile.toAbsolutePath())));
  }

  /** Like {@link #run()}, but stages nothing and uses up no sessions. */
  public NightResult dryRun() throws IOException, InterruptedException {
    return night(Night.Mode.DRY_RUN, Optional.empty());
  }

  private NightResult night(Night.Mode mode, Optional<TasksFile> file)
      throws IOException, InterruptedException {
    Night.Ending ending = new Nights(host).run(mode, file);
    if (!ending.report().failure().isEmpty()) {
      Throwable cause = ending.cause();
      throw cause == null
          ? SkilloptException.failed("backend_failed", ending.report().failure())
          : SkilloptException.failed("backend_failed", ending.report().failure(), cause);
    }
    return new NightResult(ending, NightCommand.result(mode, ending, file));
  }

  /** Makes the accepted rules live, after a backup, and returns the files that changed. */
  public List<Path> adopt() throws IOException, InterruptedException {
    return new Decisions(host)
        .adopt(Selection.ALL, false, false).decision().stream()
            .flatMap(decision -> decision.files().stream())
            .map(change -> change.target().path())
            .toList();
  }

  /**
   * Runs any command by its operation's name, with the operator's rights.
   *
   * @throws SkilloptException if there is no such operation, or it reports an error
   */
  public Result call(String operation, Map<String, ?> arguments)
      throws IOException, InterruptedException {
    List<Operation> all = Catalog.all(host);
    Result result =
        all.stream()
            .filter(each -> each.name().equals(operation))
            .findFirst()
            .orElseThrow(
                () ->
                    SkilloptException.refused(
                        "unknown_operation",
                        "there is no operation "
                            + operation
                            + Nearest.hint(operation, all.stream().map(Operation::name).toList())))
            .callAsOperator(arguments);
    if (result.exitCode() != 0 && result.data().get("error") instanceof String code) {
      String message = String.valueOf(result.data().get("message"));
      throw result.exitCode() == 1
          ? SkilloptException.failed(code, message)
          : SkilloptException.refused(code, message);
    }
    return result;
  }

  /** Returns the operations to offer a model as tools. Run them with {@link Operation#call}. */
  public List<Operation> operations() {
    return Catalog.tools(host);
  }

  /** Records a finished exchange, redacted, for the next night. It is kept for 90 days. */
  public String record(String sessionId, String prompt, String answer) throws IOException {
    // A turn with no prompt would go on from the one before, which would then get its feedback.
    String typed = prompt.isBlank() ? "(a message without text, such as an image)" : prompt;
    return record(
        sessionId,
        Turn.builder(host.context().clock().instant()).prompt(typed).answer(answer).build());
  }

  /** Records a turn with its tools and ending. */
  public String record(String sessionId, Turn turn) throws IOException {
    return recorder.record(sessionId, turn);
  }

  /** Records feedback on a session's latest turn. */
  public void record(String sessionId, Feedback feedback) throws IOException {
    recorder.record(sessionId, "", feedback);
  }

  /**
   * Records feedback on the turn with the id that {@code record} returned, however long ago that
   * was.
   */
  public void record(String sessionId, String turnId, Feedback feedback) throws IOException {
    recorder.record(sessionId, turnId, feedback);
  }

  /** Records a tool call, cleaned and redacted. It does nothing unless {@code read_steps} is on. */
  public void record(String sessionId, Step step) throws IOException {
    if (host.context().get(Keys.READ_STEPS)) {
      recorder.record(
          sessionId,
          new StepCleaner(host.workspace()).clean(host.context().project().toString(), step));
    }
  }

  /** Returns what the nights so far believe, best first. */
  public List<Lesson> lessons() throws IOException {
    return Views.lessons(host);
  }

  /** Returns the rules that wait for a decision, the proven ones first. */
  public List<Offer> offers() throws IOException {
    return Views.offers(host);
  }

  /** Makes one offer live, proven or not. */
  public void adopt(String offerId) throws IOException {
    new Decisions(host).adopt(Selection.ALL.naming(List.of(offerId)), false, false);
  }

  /** Makes one offer live in other words, of which the gate's verdict no longer holds. */
  public void adopt(String offerId, String text) throws IOException {
    new Decisions(host)
        .adoptChanged(Selection.ALL.naming(List.of(offerId)), Optional.of(text), Optional.empty());
  }

  /** Refuses an offer, or removes a live rule. No night proposes it again. */
  public void reject(String ruleId) throws IOException {
    new Decisions(host).reject(Selection.ALL.naming(List.of(ruleId)));
  }

  /**
   * Undoes the last adoption in force, and returns the ids of its rules, which are offers again.
   */
  public List<String> rollback() throws IOException {
    return new Decisions(host).rollback(false).rules().stream().map(Rule::id).distinct().toList();
  }

  /**
   * Returns how each rule that the agent loads has fared, the most broken first. It calls no model.
   */
  public List<AuditedRule> audit() throws IOException {
    return new Audits(host).audit().rules().stream().map(Views::audited).toList();
  }

  /**
   * Deletes a session's turns, requests, quotes and memory entries, the lessons that rest on it
   * alone, and all reports and cached replies. Those lessons' rules go as if they had never been
   * offered: no rollback brings one back, and what one replaced is in its place again.
   *
   * @param sessionId as it was recorded, or as a quote shows it
   * @return the ids of the live rules that were removed
   */
  public List<String> forget(String sessionId) throws IOException {
    return new Forgetting(host, sessionId).run();
  }

  /** Returns this instance's memory. */
  public Memory memory() {
    return new Memory(this, "");
  }

  /**
   * Returns the instruction file with its learned rules, for every prompt; empty if there is none.
   */
  public String instructions() {
    return Document.read(host.wiring().targets().instructionFile()).text();
  }

  /** Returns the text of each skill that the project's agent can load, by name. */
  public Map<String, String> skills() throws IOException {
    Map<String, String> skills = new LinkedHashMap<>();
    host.wiring()
        .targets()
        .skills()
        .forEach(
            (name, file) ->
                skills.put(
                    name, Document.read(new Target(Target.Kind.OWN_SKILL, name, file)).text()));
    return Collections.unmodifiableMap(skills);
  }

  /** Returns the memory's index for every prompt, or empty text if there is no memory store. */
  public String memoryIndex() throws IOException, InterruptedException {

    Optional<Operation> read = PluginOperations.named(host, "memory_read");
    if (read.isPresent()) {
      return String.valueOf(
          read.get().callAsOperator(Map.of("name", "index")).data().get("content"));
    }
    Optional<MemoryStore> store = host.context().memoryStore();
    return store.isPresent() ? store.get().index(MemoryStore.ROOT) : "";
  }

  /** Closes the plugins and threads that it created, and none that were passed in. */
  @Override
  public void close() {
    host.close();
  }

  /** Builds a {@link Skillopt}. Whatever can be chosen by name can be passed as an instance. */
  public static final class Builder {
    private final Hosts.Builder hosts =
        Hosts.builder().environment(System.getenv()).readConfigFiles(false).sharingNothing();
    private final Set<String> sources = new LinkedHashSet<>();
    private @Nullable Agent agent;
    private @Nullable Judge judge;

    private Builder(Path project) {
      hosts.workingDirectory(project).setting(Keys.PROJECT.key(), project.toAbsolutePath());
    }

    /** Adds an installed source. With none, a night reads only the recorded turns. */
    public Builder source(String name) {
      sources.add(name);
      return this;
    }

    /** Adds a source. Its name must stay the same from night to night. */
    public Builder source(String name, SessionSource source) {
      hosts.source(name, source);
      return source(name);
    }

    /** Chooses an installed backend; {@code mock} by default. */
    public Builder backend(String name) {
      return setting(Keys.BACKEND.key(), name);
    }

    /** Sets the backend. */
    public Builder backend(Backend backend) {
      hosts.backend(backend);
      return this;
    }

    /** Sets another backend for mining, judging and reflecting. */
    public Builder optimizer(Backend backend) {
      hosts.optimizerBackend(backend);
      return this;
    }

    /** Has this agent attempt the tasks, in place of the backend. */
    public Builder agent(Agent agent) {
      this.agent = agent;
      return this;
    }

    /** Has this judge score every answer. */
    public Builder judge(Judge judge) {
      this.judge = judge;
      return this;
    }

    /** Chooses an installed gate; {@code paired} by default. */
    public Builder gate(String name) {
      return setting(Keys.GATE.key(), name);
    }

    /** Sets the gate. */
    public Builder gate(Gate gate) {
      hosts.gate(gate);
      return this;
    }

    /** Chooses an installed memory store. */
    public Builder memoryStore(String name) {
      return setting(Keys.MEMORY_STORE.key(), name);
    }

    /** Sets the memory store. */
    public Builder memoryStore(MemoryStore store) {
      hosts.memoryStore(store);
      return this;
    }

    /**
     * Keeps the state in a store, under a tenant's name. The documents and the reports stay in the
     * project's folder.
     */
    public Builder stateStore(StateStore store, String tenant) {
      hosts
          .tenant(tenant)
          .setting(Keys.STATE_DIR.key(), new StoreFileSystem(store, tenant).getPath("/state"));
      return this;
    }

    /** Adds a rule to the built-in redaction. */
    public Builder redactionRule(RedactionRule rule) {
      hosts.redactionRule(rule);
      return this;
    }

    /** Sets any setting by its config key. */
    public Builder setting(String key, Object value) {
      if (key.equals(Keys.SOURCE.key()) || Keys.SOURCE.aliases().contains(key)) {
        sources.addAll(Keys.SOURCE.parse(value));
      } else {
        hosts.setting(key, value);
      }
      return this;
    }

    /** Also reads the user's and the project's config files, as the command line does. */
    public Builder readConfigFiles() {
      hosts.readConfigFiles(true);
      return this;
    }

    /** Sets the home, under which state is kept; {@code $HOME} by default. */
    public Builder home(Path home) {
      hosts.home(home);
      return this;
    }

    /** Sets the environment variables; the process's by default. */
    public Builder environment(Map<String, String> environment) {
      hosts.environment(environment);
      return this;
    }

    /** Sets where concurrent work runs. The calling thread takes a share of it. */
    public Builder executor(Executor executor) {
      hosts.executor(executor);
      return this;
    }

    /** Sets the clock. */
    public Builder clock(Clock clock) {
      hosts.clock(clock);
      return this;
    }

    /** Sets where plugins are looked for; the thread's context class loader by default. */
    public Builder classLoader(ClassLoader classLoader) {
      hosts.classLoader(classLoader);
      return this;
    }

    /** Sets who is told what a night is doing, a line at a time and from any thread. */
    public Builder progress(Consumer<String> listener) {
      hosts.progress(listener);
      return this;
    }

    /**
     * Checks the settings and finds the plugins.
     *
     * @throws SkilloptException naming the setting that is wrong
     */
    public Skillopt build() {
      // The host needs this source before it exists, which needs the host only once it is used.
      CompletableFuture<Skillopt> built = new CompletableFuture<>();
      Hosts.Builder complete =
          hosts
              .copy()
              .source(RecordedSessions.SOURCE, harvest -> built.join().recorder.harvest(harvest));
      complete.setting(
          Keys.SOURCE.key(),
          Stream.concat(sources.stream(), Stream.of(RecordedSessions.SOURCE)).toList());
      if (agent != null) {
        complete.targetBackend(Adapters.backend(agent));
      }
      if (judge != null) {
        complete.judge(Adapters.scorer(judge));
      }
      built.complete(new Skillopt(complete.build()));
      return built.join();
    }
  }
}
