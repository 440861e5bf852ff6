package io.skillopt.internal.store;

import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.domain.Trial.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
   * @param identity a hash of all else that decides a score; empty if the first release wrote it
   * @param tasks a hash of the held-out tasks; other ones make it a new look
   * @param finished false if a cap cut it short, so that the same look goes on
   */
  public record Entry(
      Trial trial,
      String setup,
      String identity,
      String tasks,
      double spentBefore,
      double spentAfter,
      boolean finished) {
    /** Returns whether it is a trial of just these wordings. */
    public boolean isOf(List<Patch> patches) {
      return ids(trial.patches()).equals(ids(patches));
    }
  }

  /**
   * A lesson with nothing left to do for now.
   *
   * @param basis a hash of the settings and of how often the user has said it
   */
  record Rest(String basis, int night) {}

  private record Stored(
      List<Entry> trials,
      Map<String, Rest> resting,
      Map<String, Set<String>> trainedBy,
      String settledOn) {}

  private static final Binding<Stored> STORED =
      new Binding<>(Stored.class)
          .nested("trials", new Binding<>(Entry.class).nested("trial", TrialJson.TRIAL))
          .nested("resting", new Binding<>(Rest.class));

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Rest> rests = new LinkedHashMap<>();
  private final Map<String, Set<String>> trainedBy = new TreeMap<>();
  private String settledOn = "";
  private boolean changed;

  private TrialBook() {}

  public static TrialBook empty() {
    return new TrialBook();
  }

  public static TrialBook open(StateFolder folder) throws IOException {
    TrialBook book = new TrialBook();
    Optional<Stored> stored = file(folder).read(STORED::read);
    if (stored.isPresent()) {
      book.entries.addAll(stored.get().trials());
      book.rests.putAll(stored.get().resting());
      book.trainedBy.putAll(stored.get().trainedBy());
      book.settledOn = stored.get().settledOn();
    }
    return book;
  }

  public void save(StateFolder folder) throws IOException {
    if (changed) {
      file(folder).write(STORED.write(new Stored(entries, rests, trainedBy, settledOn)));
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
        .filter(
            trial ->
                trial.patches().stream()
                    .anyMatch(patch -> patch.id().equals(ruleId) || patch.textId().equals(ruleId)))
        .findFirst();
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

  public boolean isResting(String studyId, String basis, int night) {
    Rest rest = rests.get(studyId);
    return rest != null && rest.basis().equals(basis) && night - rest.night() < NIGHTS_OF_REST;
  }

  public void rest(String studyId, String basis, int night) {
    rests.values().removeIf(rest -> night - rest.night() >= NIGHTS_OF_REST);
    rests.put(studyId, new Rest(basis, night));
    changed = true;
  }

  /** Notes whose bare thumbs-downs reflection has seen, for the rules that it made of them. */
  public void noteTraining(List<Trial> tonight, List<PastRequest> shown) {
    for (PastRequest request : shown.stream().filter(PastRequest::hasBareThumbsDown).toList()) {
      for (Trial trial : tonight) {
        if (trial.studyId().equals(Study.THUMBS_DOWN)) {
          for (Patch rule : trial.patches()) {
            changed |=
                trainedBy
                    .computeIfAbsent(Study.thumbsDownLesson(rule), any -> new TreeSet<>())
                    .add(request.session());
          }
        }
      }
    }
  }

  /** Returns the sessions that trained each rule from bare thumbs-downs, by its lesson. */
  public Map<String, Set<String>> trainedBy() {
    return Collections.unmodifiableMap(trainedBy);
  }

  /** Takes a session out of those that trained a rule. */
  public void forgetTraining(String session) {
    trainedBy.values().forEach(sessions -> changed |= sessions.remove(session));
    trainedBy.values().removeIf(Set::isEmpty);
  }

  /** Blanks the words of some trials. What each spent of its error rate still counts. */
  public void forget(Predicate<Trial> drawnOn, Predicate<Trial> whole) {
    entries.removeIf(entry -> whole.test(entry.trial()));
    entries.replaceAll(
        it ->
            drawnOn.test(it.trial())
                ? new Entry(
                    it.trial().withoutWords(),
                    it.setup(),
                    it.identity(),
                    it.tasks(),
                    it.spentBefore(),
                    it.spentAfter(),
                    it.finished())
                : it);
    settledOn = "";
    changed = true;
  }

  public void record(Entry entry) {
    entries.removeIf(
        earlier ->
            earlier.isOf(entry.trial().patches())
                && earlier.setup().equals(entry.setup())
                && List.of("", entry.identity()).contains(earlier.identity()));
    entries.add(entry);
    entries.removeAll(
        latest()
            .filter(each -> each.trial().outcome() != Outcome.ACCEPTED)
            .skip(MAX_UNPROVEN)
            .toList());
    changed = true;
  }

  private static Set<String> ids(List<Patch> patches) {
    return patches.stream().map(Patch::textId).collect(Collectors.toSet());
  }

  private static StoredFile file(StateFolder folder) {
    return folder.file("trials.json", "skillopt.trials", 1);
  }
}
