package io.skillopt.internal.learn;

import io.skillopt.api.backend.Request;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.evaluate.Rollout;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.support.Json;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the optimizer for edits, once for both documents. It is given training rollouts only. */
public final class Reflection {
  /** The texts in the template's sample reply, which a small model copies into its own. */
  static final Set<String> SAMPLE_TEXTS =
      Set.of("Always ...", "the kind of request it is for", "why");

  private static final int MAX_DOCUMENT = 8_000;
  private static final int MAX_FAILURES = 8;
  private static final int MAX_SUCCESSES = 2;
  private static final int MAX_TURNED_DOWN = 20;

  /** The characters that all the failures together may take, and that one text always may. */
  private static final int FAILURES_ROOM = 16_000;

  private static final int LEAST_ROOM = 1_200;

  /** The task comes after the material and ends on the fault: a small model heeds what is last. */
  private static final String TEMPLATE = "reflect";

  private final LearningOptions options;
  private final ModelCalls calls;
  private final Prompts prompts;

  public Reflection(LearningOptions options, ModelCalls calls, Prompts prompts) {
    this.options = options;
    this.calls = calls;
    this.prompts = prompts;
  }

  /**
   * Returns the edits proposed, which are still to be vetted, or none if no reply could be read.
   *
   * @param turnedDown edits that the gate or the user rejected before, oldest first
   */
  public Optional<List<Patch>> propose(
      Study study, Documents documents, List<Rollout> rollouts, List<Patch> turnedDown)
      throws InterruptedException {
    Target usual = usualTarget(study, documents);
    List<Rollout> failures = Training.failed(rollouts).stream().limit(MAX_FAILURES).toList();
    Map<String, String> parts = new HashMap<>();
    parts.put("EDIT_BUDGET", String.valueOf(options.editBudget()));
    parts.put("TARGET", word(usual));
    parts.put(
        "GUARD",
        documents.editable().size() < 2
            ? ""
            : "The target \"memory\" is read on every turn, and suits a standing correction. The target \"skill\" is read on demand, and suits a procedure.");
    parts.put(
        "CUR_DOC",
        documents.editable().stream()
            .map(target -> show(documents.of(target)))
            .collect(Collectors.joining("\n\n")));
    parts.put("PREFS", section("The user's wishes for rules", Stream.of(options.preferences())));
    parts.put(
        "REJECTED",
        section(
            "Rejected before; do not propose these again",
            turnedDown.stream()
                .skip(Math.max(0, turnedDown.size() - MAX_TURNED_DOWN))
                .map(Reflection::show)));
    parts.put("SUCCESSES", section("These went well and must stay so", successes(rollouts)));
    parts.put(
        "FAILURES",
        failures.stream()
            .map(
                failure ->
                    show(failure, rollouts, Math.max(LEAST_ROOM, FAILURES_ROOM / failures.size())))
            .collect(Collectors.joining("\n\n")));
    parts.put("CRITERIA", fault(study, failures));
    parts.put("LESSON", study.lesson());
    parts.put("FAILURES_JSON", Json.compact(failures.stream().map(Reflection::json).toList()));
    for (int sample = 0; sample < calls.triesForJson(); sample++) {
      Request request = prompts.forJson(Request.REFLECT, TEMPLATE, parts, sample).build();
      Optional<List<Patch>> patches =
          calls
              .optimizer()
              .ask("reflect", request)
              .flatMap(reply -> PatchReply.read(reply.text(), documents, usual));
      if (patches.isPresent()) {
        return patches;
      }
      calls.optimizer().forget(request);
    }
    return Optional.empty();
  }

  /** After long answers, a small model writes on their subject unless it is told not to. */
  private String fault(Study study, List<Rollout> failures) {
    if (!study.lesson().isEmpty()) {
      return section("Your rule must say what the user said", Stream.of(study.lesson()));
    }
    Stream<String> reasons =
        failures.stream().map(failure -> prompts.cut(failure.score().reason(), 300));
    List<Criterion> criteria =
        failures.stream().map(failure -> failure.task().criterion()).distinct().toList();
    // Checks that differ from task to task may hold the answers, which no rule should copy.
    boolean houseStyle = criteria.size() == 1 && criteria.get(0).kind() == Criterion.Kind.RULE;
    return houseStyle
        ? section("The answers failed only for these reasons", reasons)
            + "So write one rule that demands exactly that of every answer, with the same quoted words or limit, and nothing about the subject of the requests. Reply with the JSON array only.\n"
        : section("Your rules must demand what the answers lacked", reasons);
  }

  static String word(Target target) {
    return target.isSkill() ? "skill" : "memory";
  }

  /** A skill is seen only once it is loaded, so a rule goes there only when there is a reason. */
  private Target usualTarget(Study study, Documents documents) {
    boolean skill =
        study.procedure() || (study.lesson().isEmpty() && options.skillPath().isPresent());
    return documents.editable().stream()
        .filter(target -> target.isSkill() == skill)
        .findFirst()
        .orElse(documents.editable().get(0));
  }

  private Stream<String> successes(List<Rollout> rollouts) {
    Set<Task> failed =
        Training.failed(rollouts).stream().map(Rollout::task).collect(Collectors.toSet());
    return rollouts.stream()
        .filter(rollout -> !failed.contains(rollout.task()))
        .map(
            rollout ->
                prompts.cut(rollout.task().intent(), 300)
                    + "\n  Answer: "
                    + prompts.cut(rollout.answer(), 400))
        .distinct()
        .limit(MAX_SUCCESSES);
  }

  private static String section(String title, Stream<String> items) {
    String body =
        items
            .filter(item -> !item.isBlank())
            .distinct()
            .map(item -> "- " + item + "\n")
            .collect(Collectors.joining());
    return body.isEmpty() ? "" : "\n" + title + ":\n" + body;
  }

  private String show(Document document) {
    String text = Documents.show(document, prompts, MAX_DOCUMENT);
    return "Target \"" + word(document.target()) + "\":\n" + (text.isEmpty() ? "(empty)" : text);
  }

  private static String show(Patch patch) {
    return patch.removes() ? "delete: " + patch.anchor() : patch.content();
  }

  private String show(Rollout failure, List<Rollout> rollouts, int room) {
    Task task = failure.task();
    StringBuilder text = new StringBuilder();
    if (!task.context().isBlank()) {
      text.append("Earlier turns: ").append(prompts.cut(task.context(), room / 2)).append('\n');
    }
    text.append("Request: ").append(prompts.cut(task.intent(), room));
    text.append("\nAnswer: ").append(prompts.cut(failure.answer(), room));
    if (!task.criterion().reference().isBlank()) {
      text.append("\nWanted: ").append(prompts.cut(task.criterion().reference(), room));
    }
    text.append("\nWhy it failed: ").append(prompts.cut(failure.score().reason(), room));
    rollouts.stream()
        .filter(other -> other.task().equals(task) && other.value() > failure.value())
        .max(Comparator.comparingDouble(Rollout::value))
        .ifPresent(
            better ->
                text.append("\nA better answer to the same request: ")
                    .append(prompts.cut(better.answer(), room)));
    return text.toString();
  }

  /** The same failure for a backend that reads parts and not prose. */
  private static Map<String, @Nullable Object> json(Rollout failure) {
    Criterion criterion = failure.task().criterion();
    return Json.object(
        "kind",
        criterion.kind(),
        "reference",
        criterion.reference(),
        "unmet",
        failure.score().unmet().stream()
            .map(check -> Json.object("op", check.op(), "arg", check.arg()))
            .toList());
  }
}
