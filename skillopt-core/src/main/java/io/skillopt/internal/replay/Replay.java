package io.skillopt.internal.replay;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.judge.Answer;
import io.skillopt.internal.judge.Checks;
import io.skillopt.internal.judge.Judges;
import io.skillopt.internal.judge.Score;
import io.skillopt.internal.model.Check;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.prompt.Prompts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Has the target model attempt tasks. An attempt is never shown its criterion. */
public final class Replay {
  private static final int MAX_DOCUMENT = 16_000;
  private static final int MAX_REQUEST = 8_000;

  /**
   * What changes least comes first, for the providers' prompt caches. There are no tags and no
   * empty sections, which a small model repeats instead of answering. It leaves out the commands,
   * which most corrections are about, unless they are asked for next to the request.
   */
  private static final String TEMPLATE =
      """
      You are the user's agent. __MEANS__
      __GUIDANCE____EARLIER____TOOLS__
      Now answer this request, following any instructions above and asking no questions. If it is work \
      on a project, be brief: give every shell command you would run, and then only the few changed lines \
      that matter most, never a whole file.
      __INTENT__
      """;

  private static final String NO_MEANS = "You cannot open files or run anything here.";

  /** Told that it can run nothing, a model refuses the very call that the task checks for. */
  private static final String ONLY_TOOLS =
      "You have the tools that you are offered, and no others.";

  private static final String OWN_FRAMING = "__CONTEXT__\n__TOOLS__\n__INTENT__";
  private static final String SKILL_SLOT = "{skill_section}";

  /** One attempt to make. Different samples of the same prompt get fresh answers. */
  public record Job(Documents documents, Task task, int sample) {}

  private final Host host;
  private final Calls calls;
  private final Prompts prompts;
  private final Judges judges;
  private final double softWeight;

  public Replay(Host host, Calls calls) {
    this.host = host;
    this.calls = calls;
    Context context = host.context();
    prompts = Prompts.of(context);
    judges = new Judges(host, calls, prompts);
    softWeight =
        switch (context.get(Keys.GATE_METRIC)) {
          case "hard" -> 0;
          case "soft" -> 1;
          default -> context.get(Keys.GATE_MIXED_WEIGHT);
        };
  }

  /** Returns whether a person answers each round of calls, so that rounds must be few. */
  public boolean roundsAreDear() {
    return !calls.deferred().isEmpty();
  }

  /** Returns the rollouts in order. There is none where a call failed or the judge abstained. */
  public List<Optional<Rollout>> run(String stage, List<Job> jobs) throws InterruptedException {
    List<Optional<Reply>> replies =
        calls.target().ask(stage, jobs.stream().map(this::request).toList());
    List<Optional<Answer>> answers =
        IntStream.range(0, jobs.size())
            .mapToObj(i -> replies.get(i).map(reply -> answer(jobs.get(i).task(), reply)))
            .toList();
    Iterator<Optional<Score>> scores =
        judges.score(answers.stream().flatMap(Optional::stream).toList()).iterator();
    List<Optional<Rollout>> rollouts = new ArrayList<>();
    for (Optional<Answer> answer : answers) {
      rollouts.add(answer.flatMap(given -> scores.next().map(score -> rollout(given, score))));
    }
    return rollouts;
  }

  /** Tries the judge on answers known to be wrong: those that the user corrected at the time. */
  public boolean passesWhatWasCorrected(List<Task> corrected) throws InterruptedException {
    List<Answer> wrong =
        corrected.stream()
            .filter(task -> !task.attempted().isBlank())
            .map(task -> new Answer(task, task.attempted(), List.of()))
            .toList();
    List<Score> scores = judges.score(wrong).stream().flatMap(Optional::stream).toList();
    return !scores.isEmpty() && scores.stream().allMatch(Score::passed);
  }

  private Rollout rollout(Answer answer, Score score) {
    return new Rollout(
        answer.task(),
        answer.text(),
        score,
        (1 - softWeight) * score.hard() + softWeight * score.soft());
  }

  private Answer answer(Task task, Reply reply) {
    return new Answer(
        task,
        reply.text(),
        host.target().backend().offersTools()
            ? reply.toolCalls()
            : Checks.claimedToolCalls(reply.text()));
  }

  private Request request(Job job) {
    Task task = job.task();
    Redactor redactor = host.context().redactor();
    List<String> tools =
        task.criterion().checks().stream()
            .filter(check -> check.op().equals(Checks.TOOL_CALLED))
            .map(Check::arg)
            .distinct()
            .toList();
    boolean offered = host.target().backend().offersTools();
    String memory = Documents.show(job.documents().memory(), prompts, MAX_DOCUMENT);
    String skill =
        job.documents()
            .skill()
            .map(document -> Documents.show(document, prompts, MAX_DOCUMENT))
            .orElse("");
    Map<String, String> parts =
        Map.of(
            "MEMORY",
            memory,
            "SKILL",
            skill,
            "CONTEXT",
            prompts.cut(task.context(), MAX_REQUEST),
            "INTENT",
            prompts.cut(task.intent(), MAX_REQUEST),
            "TOOLS",
            tools.isEmpty() || offered
                ? ""
                : "\nTools you may call, each by a line \"TOOL_CALL: name\": "
                    + String.join(", ", tools)
                    + "\n",
            "MEANS",
            tools.isEmpty() ? NO_MEANS : ONLY_TOOLS,
            "TASK",
            task.id(),
            "GUIDANCE",
            section("Your standing instructions", memory) + section("Your skill", skill),
            "EARLIER",
            section("The conversation so far", prompts.cut(task.context(), MAX_REQUEST)));
    Request.Builder request =
        task.system().isBlank()
            ? prompts.request(Request.ATTEMPT, "attempt", TEMPLATE, parts)
            : prompts
                .request(Request.ATTEMPT, "", OWN_FRAMING, parts)
                .system(redactor.redact(system(task, (skill + "\n\n" + memory).strip())));
    if (offered) {
      tools.forEach(tool -> request.tool(redactor.redact(tool)));
    }
    return request.sample(job.sample()).build();
  }

  private static String section(String title, String text) {
    return text.isBlank() ? "" : "\n" + title + ":\n" + text + "\n";
  }

  private static String system(Task task, String documents) {
    return task.system().contains(SKILL_SLOT)
        ? task.system().replace(SKILL_SLOT, documents)
        : task.system() + "\n\n" + documents;
  }
}
