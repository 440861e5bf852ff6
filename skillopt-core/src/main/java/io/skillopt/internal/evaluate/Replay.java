package io.skillopt.internal.evaluate;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.Prompts;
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
  private static final String TEMPLATE = "attempt";

  private static final String NO_MEANS = "You cannot open files or run anything here.";

  /** Told that it can run nothing, a model refuses the very call that the task checks for. */
  private static final String ONLY_TOOLS =
      "You have the tools that you are offered, and no others.";

  private static final String SKILL_SLOT = "{skill_section}";

  /** One attempt to make. Different samples of the same prompt get fresh answers. */
  public record Job(Documents documents, Task task, int sample) {}

  private final Redactor redactor;
  private final ModelCalls calls;
  private final Prompts prompts;
  private final Judges judges;
  private final double softWeight;

  /**
   * Replays with these calls and judges.
   *
   * @param softWeight the soft score's share of a rollout's value
   */
  public Replay(
      Redactor redactor, ModelCalls calls, Prompts prompts, Judges judges, double softWeight) {
    this.redactor = redactor;
    this.calls = calls;
    this.prompts = prompts;
    this.judges = judges;
    this.softWeight = softWeight;
  }

  /** Returns whether a person answers each round of calls, so that rounds must be few. */
  public boolean isDeferred() {
    return calls.isDeferred();
  }

  /** Returns how many calls have failed that may well work on another night. */
  public int mishaps() {
    return calls.mishaps() + judges.own().map(OwnJudge::failures).orElse(0);
  }

  /** Returns a note for the report if an embedder's own judge has failed. */
  public Optional<String> judgeFailure() {
    return judges.own().flatMap(OwnJudge::failureNote);
  }

  public boolean hasOwnJudge() {
    return judges.own().isPresent();
  }

  /** Returns all that decides a score besides the documents and the task. */
  public List<String> identity() {
    return List.of(
        calls.targetBackend().identity(),
        calls.optimizerBackend().identity(),
        judges.own().map(OwnJudge::identity).orElse(""));
  }

  /**
   * Returns whether a job gave no rollout because its answer ran to the output limit or was
   * refused.
   */
  boolean isHopeless(Job job) {
    return calls.target().isHopeless(request(job));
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
        calls.targetBackend().backend().offersTools()
            ? reply.toolCalls()
            : Checks.claimedToolCalls(reply.text()));
  }

  private Request request(Job job) {
    Task task = job.task();

    List<String> tools =
        task.criterion().checks().stream()
            .filter(check -> check.op().equals(Checks.TOOL_CALLED))
            .map(Check::arg)
            .distinct()
            .toList();
    boolean offered = calls.targetBackend().backend().offersTools();
    String memory = job.documents().show(false, prompts, MAX_DOCUMENT);
    String skill = job.documents().show(true, prompts, MAX_DOCUMENT);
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
            ? prompts.request(Request.ATTEMPT, TEMPLATE, parts)
            : prompts
                .request(Request.ATTEMPT, "framed", parts)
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
