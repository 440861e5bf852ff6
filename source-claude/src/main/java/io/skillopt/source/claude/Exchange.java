package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Automation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A turn while its records are being read. Its answer is the last visible text, but only once the
 * agent has stopped there: text before a tool call is commentary, so a turn that was cut,
 * interrupted or failed has none.
 */
final class Exchange {
  private enum Kind {
    PLAIN,
    REFUSAL,
    /** Known from the queue alone, so far. */
    QUEUED
  }

  private record Prompt(Typed typed, Kind kind) {}

  private final String id;
  private final Instant time;
  private final @Nullable Exchange previous;
  private final List<Prompt> prompts = new ArrayList<>();
  private final Set<String> tools = new LinkedHashSet<>();
  private final Set<String> skills = new LinkedHashSet<>();
  private int promptsAnswered;
  private boolean inherited;
  private JsonValue lastActive = JsonValue.of(null);
  private String text = "";
  private String ending = Turn.UNKNOWN;

  Exchange(String id, Instant time, @Nullable Exchange previous) {
    this.id = id;
    this.time = time;
    this.previous = previous;
  }

  String id() {
    return id;
  }

  Instant time() {
    return time;
  }

  /** Returns the exchange that this one goes on from, which after a rewind is not the last. */
  @Nullable Exchange previous() {
    return previous;
  }

  /** Returns whether its records say that they were copied from another session. */
  boolean isInherited() {
    return inherited;
  }

  void markInherited() {
    inherited = true;
  }

  Automation.Message opening() {
    return new Automation.Message(
        prompts.isEmpty() ? "" : prompts.get(0).typed.text(),
        previous == null ? Duration.ZERO : Duration.between(previous.lastActive(), time));
  }

  Instant lastActive() {
    return lastActive.time().orElse(time);
  }

  void typed(Typed typed) {
    prompts.add(new Prompt(typed, Kind.PLAIN));
    usedSkill(typed.skill());
  }

  /** One refusal is repeated in the result of every call that was waiting. */
  void refused(Typed reason) {
    Prompt last = prompts.isEmpty() ? null : prompts.get(prompts.size() - 1);
    if (last == null || last.kind != Kind.REFUSAL || !last.typed.text().equals(reason.text())) {
      prompts.add(new Prompt(reason, Kind.REFUSAL));
    }
  }

  void tookFromQueue(Typed typed) {
    prompts.add(new Prompt(typed, Kind.QUEUED));
  }

  /**
   * Forgets the queue's copy of a message that has a record of its own.
   *
   * @param evenIfAnswered false if the same words after a reply would be a new message
   */
  void dropQueued(String message, boolean evenIfAnswered) {
    for (int i = evenIfAnswered ? 0 : promptsAnswered; i < prompts.size(); i++) {
      Prompt prompt = prompts.get(i);
      if (prompt.kind == Kind.QUEUED
          && Typed.of(message, false).equals(Optional.of(prompt.typed))) {
        prompts.remove(i);
        return;
      }
    }
  }

  void said(String visible, boolean goesOn) {
    text = visible;
    promptsAnswered = prompts.size();
    ending = goesOn ? Turn.UNKNOWN : Turn.COMPLETED;
  }

  void called(String tool) {
    if (!tool.isEmpty()) {
      tools.add(tool);
    }
    promptsAnswered = prompts.size();
    ending = Turn.UNKNOWN;
  }

  void usedSkill(String skill) {
    if (!skill.isEmpty()) {
      skills.add(skill);
    }
  }

  void broke(String how) {
    ending = how;
  }

  void stopped() {
    ending = ending.equals(Turn.UNKNOWN) ? Turn.COMPLETED : ending;
  }

  /** Only the last timestamp of a turn is ever parsed. */
  void activeAt(JsonValue timestamp) {
    lastActive = timestamp.isPresent() ? timestamp : lastActive;
  }

  void addTo(SessionDigest.Builder session) {
    Turn.Builder turn = Turn.builder(time);
    for (Prompt prompt : prompts) {
      if (prompt.kind == Kind.REFUSAL) {
        turn.refusal(prompt.typed.text());
      } else {
        turn.prompt(prompt.typed.text());
      }
    }
    for (String tool : tools) {
      turn.tool(tool);
    }
    turn.ending(ending).answer(ending.equals(Turn.COMPLETED) ? text : "");
    session.turn(turn.build()).activeAt(lastActive());
    for (String skill : skills) {
      session.skill(skill);
    }
  }
}
