package io.skillopt.internal.learn;

import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.io.StoredFile;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.Trial.Outcome;
import io.skillopt.internal.model.TrialJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's trials, the latest of each candidate: what was tried, and how much error it spent.
 */
public final class TrialBook {
  /** The most trials kept besides the accepted ones, which explain live rules. */
  private static final int MAX_UNPROVEN = 300;

  private static final int NIGHTS_OF_REST = 30;

  /**
   * A trial and what it was made on.
   *
   * @param setup a hash of the models and the gate; other ones make it a new question
   * @param tasks a hash of the held-out tasks; other ones make it a new look
   * @param finished false if a cap cut it short, so that the same look goes on
   */
  public record Entry(
      Trial trial,
      String setup,
      String tasks,
      double spentBefore,
      double spentAfter,
      boolean finished) {}

  /**
   * A lesson with nothing left to do for now.
   *
   * @param basis a hash of the settings and of how often the user has said it
   */
  record Rest(String basis, int night) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Rest> rests = new LinkedHashMap<>();
  private String settledOn = "";
  private boolean changed;

  private TrialBook() {}

  public static TrialBook empty() {
    return new TrialBook();
  }

  public static TrialBook open(Path folder, Consumer<String> warn) throws IOException {
    return file(folder).read(TrialBook::parse, warn).orElseGet(TrialBook::empty);
  }

  private static TrialBook parse(Node root) {
    TrialBook book = new TrialBook();
    book.entries.addAll(root.get("trials").items(TrialBook::read));
    root.get("resting")
        .fields()
        .forEach(
            (study, rest) ->
                book.rests.put(
                    study,
                    new Rest(rest.get("basis").text(), rest.get("night").number().intValue())));
    book.settledOn = root.get("settled_on").text();
    return book;
  }

  public void save(Path folder) throws IOException {
    if (changed) {
      Map<String, Object> resting = new LinkedHashMap<>();
      rests.forEach(
          (study, rest) ->
              resting.put(study, Json.object("basis", rest.basis(), "night", rest.night())));
      file(folder)
          .write(
              Json.object(
                  "trials",
                  entries.stream().map(TrialBook::write).toList(),
                  "resting",
                  resting,
                  "settled_on",
                  settledOn));
    }
  }

  /** Returns the entries, newest first. */
  public Stream<Entry> latest() {
    return IntStream.range(0, entries.size()).mapToObj(i -> entries.get(entries.size() - 1 - i));
  }

  /** Returns the latest trial that a rule had a part in. */
  public Optional<Trial> about(String ruleId) {
    return latest()
        .map(Entry::trial)
        .filter(trial -> ids(trial.edits()).contains(ruleId))
        .findFirst();
  }

  Optional<Entry> of(List<Edit> edits) {
    return latest().filter(entry -> ids(entry.trial().edits()).equals(ids(edits))).findFirst();
  }

  /** Returns the edits of the trials that this setup rejected, oldest first. */
  List<Edit> rejected(String setup) {
    return entries.stream()
        .filter(entry -> entry.setup().equals(setup) && entry.trial().outcome() == Outcome.REJECTED)
        .flatMap(entry -> entry.trial().edits().stream())
        .toList();
  }

  /** Returns whether the last night left nothing to do in these circumstances. */
  public boolean isSettledOn(String circumstances) {
    return settledOn.equals(circumstances);
  }

  /** Notes a hash of the circumstances in which nothing is left to do, or empty text. */
  public void settleOn(String circumstances) {
    changed |= !settledOn.equals(circumstances);
    settledOn = circumstances;
  }

  boolean isResting(String studyId, String basis, int night) {
    Rest rest = rests.get(studyId);
    return rest != null && rest.basis().equals(basis) && night - rest.night() < NIGHTS_OF_REST;
  }

  void rest(String studyId, String basis, int night) {
    rests.values().removeIf(rest -> night - rest.night() >= NIGHTS_OF_REST);
    rests.put(studyId, new Rest(basis, night));
    changed = true;
  }

  void record(Entry entry) {
    of(entry.trial().edits()).ifPresent(entries::remove);
    entries.add(entry);
    entries.removeAll(
        latest()
            .filter(each -> each.trial().outcome() != Outcome.ACCEPTED)
            .skip(MAX_UNPROVEN)
            .toList());
    changed = true;
  }

  private static Set<String> ids(List<Edit> edits) {
    return edits.stream().map(Edit::id).collect(Collectors.toSet());
  }

  private static StoredFile file(Path folder) {
    return new StoredFile(folder.resolve("trials.json"), "skillopt.trials", 1);
  }

  private static Map<String, @Nullable Object> write(Entry entry) {
    return Json.object(
        "setup",
        entry.setup(),
        "tasks",
        entry.tasks(),
        "spent_before",
        entry.spentBefore(),
        "spent_after",
        entry.spentAfter(),
        "finished",
        entry.finished(),
        "trial",
        TrialJson.write(entry.trial()));
  }

  private static Entry read(Node node) {
    return new Entry(
        TrialJson.read(node.get("trial")),
        node.get("setup").text(),
        node.get("tasks").text(),
        node.get("spent_before").number().doubleValue(),
        node.get("spent_after").number().doubleValue(),
        node.get("finished").flag());
  }
}
