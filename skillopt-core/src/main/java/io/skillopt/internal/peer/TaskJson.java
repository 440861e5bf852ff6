package io.skillopt.internal.peer;

import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.store.Binding;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An entry as a task of the peer's tasks file, with further keys for what mining knows. The archive
 * and exports share this form.
 */
public final class TaskJson {
  private TaskJson() {}

  /**
   * Reads one task.
   *
   * @throws IllegalArgumentException naming the key at fault
   */
  public static PastRequest read(Fields fields) {
    String id = fields.text(fields.has("id") ? "id" : "task_id").strip();
    String intent = fields.text(fields.has("intent") ? "intent" : "task");
    if (intent.isBlank()) {
      throw new IllegalArgumentException("it needs an \"intent\": the request to replay");
    }
    if (id.isEmpty()) {
      throw new IllegalArgumentException("it needs an \"id\"");
    }
    Criterion criterion = criterion(fields);
    boolean mined = fields.has("mined");
    Fields more = fields.object("mined");
    Task task =
        new Task(
            id,
            intent,
            fields.text("context_excerpt"),
            fields.text("system"),
            fields.text("attempted_solution"),
            criterion,
            fields.texts("tags"),
            fields.text("skill_hint").strip());
    PastRequest.Origin origin =
        fields.word("origin").equals("dream")
            ? PastRequest.Origin.DREAM
            : mined ? PastRequest.Origin.MINED : PastRequest.Origin.REAL;
    PastRequest entry = new PastRequest(task, origin, "", more.time("time"));
    fields.texts("source_sessions").forEach(entry::recurIn);
    more.texts("also_in").forEach(entry::recurIn);
    entry.went(fields.choice("outcome", PastRequest.Outcome.UNKNOWN));
    entry.place(origin == PastRequest.Origin.DREAM ? Side.TRAIN : side(fields));

    if (fields.isTrue("shown")) {
      entry.markShown();
    }
    Fields verdicts = fields.object("applies");
    fields
        .node("applies")
        .fields()
        .keySet()
        .forEach(key -> entry.remember(key, verdicts.isTrue(key)));
    readCorrections(fields, entry);
    return entry;
  }

  /**
   * Writes one task.
   *
   * @param sameSide which of the sessions that it recurred in are on its side of the split
   */
  public static Map<String, @Nullable Object> write(
      PastRequest entry, String project, String theme, Predicate<String> sameSide) {
    Task task = entry.judged();
    Criterion criterion = task.criterion();
    Map<Boolean, List<String>> sessions =
        entry.sessions().stream()
            .collect(Collectors.partitioningBy(s -> s.equals(entry.session()) || sameSide.test(s)));
    Map<String, @Nullable Object> json =
        Json.object(
            "id", task.id(),
            "project", project,
            "intent", task.intent(),
            "context_excerpt", task.context(),
            "system", task.system(),
            "attempted_solution", task.attempted(),
            "outcome", Binding.word(entry.outcome()),
            "reference_kind", Binding.word(criterion.kind()),
            "reference", criterion.reference(),
            "judge", judge(criterion),
            "tags", task.tags(),
            "source_sessions", sessions.get(true),
            "split", Binding.word(entry.side()),
            "origin", entry.origin() == PastRequest.Origin.DREAM ? "dream" : "real",
            "derived_from", "",
            "skill_hint", task.skillHint());
    if (entry.origin() == PastRequest.Origin.MINED) {
      json.put(
          "mined",
          Json.object(
              "time", entry.time().toString(),
              "theme", theme,
              "also_in", sessions.get(false)));
    }
    if (!entry.corrections().isEmpty()) {
      json.put("corrections", entry.corrections().stream().map(TaskJson::write).toList());
      if (entry.hasOwnCriterion()) {
        json.put("own_reference", true);
      }
    }
    if (entry.isShown()) {
      json.put("shown", true);
    }
    if (!entry.verdicts().isEmpty()) {
      json.put("applies", entry.verdicts());
    }
    return json;
  }

  private static Map<String, @Nullable Object> write(Correction correction) {
    return Json.object(
        "words", correction.words(),
        "instruction", correction.instruction(),
        "lesson", correction.lesson(),
        "kind", Binding.word(correction.kind()),
        "session", correction.session(),
        "time", correction.time().toString());
  }

  /** A reviewer edits {@code reference}, so where it differs from the corrections, it stands. */
  private static void readCorrections(Fields fields, PastRequest entry) {
    List<Correction> corrections = new ArrayList<>();
    Set<String> lines = new LinkedHashSet<>();
    for (Fields item : fields.objects("corrections")) {
      corrections.add(
          new Correction(
              item.text("session"),
              item.time("time"),
              item.text("words"),
              item.text("instruction"),
              item.choice("kind", Correction.Kind.REMARK),
              item.text("lesson")));
      lines.add(item.text("instruction"));
    }
    lines.remove("");
    Criterion written = entry.task().criterion();
    if (corrections.isEmpty() || fields.isTrue("own_reference")) {
      corrections.forEach(entry::correct);
    } else if (written.reference().replace("\r\n", "\n").equals(String.join("\n", lines))
        && written.kind() != Criterion.Kind.EXACT
        && written.kind() != Criterion.Kind.RULE) {
      corrections.forEach(entry::correct);
      entry.judgeBy(Criterion.none());
    } else if (written.kind() == Criterion.Kind.RUBRIC) {
      corrections.stream()
          .filter(Correction::isStanding)
          .findFirst()
          .ifPresent(
              first -> {
                entry.correct(first.saying(written.reference()));
                entry.judgeBy(Criterion.none());
              });
    }
  }

  private static Criterion criterion(Fields fields) {
    String reference = fields.text("reference");
    List<Check> checks = new ArrayList<>();
    for (Fields check : fields.object("judge").objects("checks")) {
      if (!(check.node("op").value() instanceof String)) {
        throw new IllegalArgumentException("each check needs an \"op\" as text, such as contains");
      }
      String op = check.word("op");
      String arg = check.text("arg");
      // Spreadsheets and data frames write the bound 72 as 72.0.
      checks.add(new Check(op, op.endsWith("_chars") ? arg.replaceFirst("\\.0+$", "") : arg));
    }
    if (fields.word("reference_kind").isEmpty() && checks.isEmpty() && !reference.isBlank()) {
      throw new IllegalArgumentException(
          "it has a \"reference\", so it needs a \"reference_kind\": exact or rubric");
    }
    Criterion.Kind implied = checks.isEmpty() ? Criterion.Kind.NONE : Criterion.Kind.RULE;
    return switch (fields.choice("reference_kind", implied)) {
      case NONE -> Criterion.none();
      case RUBRIC -> reference.isBlank() ? Criterion.none() : Criterion.rubric(reference);
      case EXACT -> {
        if (reference.isBlank()) {
          throw new IllegalArgumentException("an exact task needs the answer in \"reference\"");
        }
        yield Criterion.exact(reference);
      }
      case RULE -> {
        if (checks.isEmpty()) {
          throw new IllegalArgumentException("a rule task needs \"checks\" in its \"judge\"");
        }
        yield Criterion.rule(checks);
      }
    };
  }

  private static Side side(Fields fields) {
    return switch (fields.word("split")) {
      case "replay" -> Side.TRAIN;
      case "holdout" -> Side.VAL;
      default -> fields.choice("split", Side.TRAIN);
    };
  }

  private static Map<String, @Nullable Object> judge(Criterion criterion) {
    return criterion.checks().isEmpty()
        ? Json.object()
        : Json.object(
            "kind",
            "rule",
            "checks",
            criterion.checks().stream()
                .map(check -> Json.object("op", check.op(), "arg", check.arg()))
                .toList());
  }
}
