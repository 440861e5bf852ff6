package io.skillopt.api.source;

import io.skillopt.api.redact.Redactor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One exchange as the person saw it. It has no place for reasoning, tool arguments or tool results.
 */
public final class Turn {
  /** The agent finished its answer. */
  public static final String COMPLETED = "completed";

  /** The person stopped the agent. */
  public static final String INTERRUPTED = "interrupted";

  /** The agent or its model failed. */
  public static final String FAILED = "failed";

  /** The log does not say, or the turn is still running. */
  public static final String UNKNOWN = "unknown";

  private final Instant time;
  private final List<String> prompts;
  private final String answer;
  private final List<String> tools;
  private final String ending;
  private final String endReason;
  private final List<Feedback> feedback;
  private final Set<Integer> refusals;

  private Turn(Builder builder) {
    time = builder.time;
    prompts = List.copyOf(builder.prompts);
    answer = builder.answer;
    tools = List.copyOf(builder.tools);
    ending = builder.ending;
    endReason = builder.endReason;
    feedback = List.copyOf(builder.feedback);
    refusals = Set.copyOf(builder.refusals);
  }

  /** Starts a turn that began at this time. */
  public static Builder builder(Instant time) {
    return new Builder(time);
  }

  /** Returns when it began. */
  public Instant time() {
    return time;
  }

  /** Returns what the person typed: usually one text, more if they steered, none if not asked. */
  public List<String> prompts() {
    return prompts;
  }

  /** Returns whether one of {@link #prompts()}, by its index, was typed to refuse a tool call. */
  public boolean isRefusal(int prompt) {
    return refusals.contains(prompt);
  }

  /** Returns the agent's last visible text, or empty text. */
  public String answer() {
    return answer;
  }

  /** Returns the names of the tools called, each once, in order of first use. */
  public List<String> tools() {
    return tools;
  }

  /** Returns how it ended: one of this class's constants, to which more may be added. */
  public String ending() {
    return ending;
  }

  /** Returns the agent's own word for how it ended, or else {@link #ending()}. */
  public String endReason() {
    return endReason;
  }

  /** Returns the feedback recorded on it. */
  public List<Feedback> feedback() {
    return feedback;
  }

  Turn redactedBy(Redactor redactor) {
    Builder copy = builder(time).answer(redactor.redact(answer).text());
    copy.ending(ending, endReason.equals(ending) ? ending : redactor.redact(endReason).text());
    prompts.forEach(prompt -> copy.prompt(redactor.redact(prompt).text()));
    tools.forEach(tool -> copy.tool(redactor.redact(tool).text()));
    feedback.forEach(item -> copy.feedback(item.redactedBy(redactor)));
    copy.refusals.addAll(refusals);
    return copy.build();
  }

  /** Builds a {@link Turn}. */
  public static final class Builder {
    private final Instant time;
    private final List<String> prompts = new ArrayList<>();
    private final Set<String> tools = new LinkedHashSet<>();
    private final List<Feedback> feedback = new ArrayList<>();
    private final Set<Integer> refusals = new HashSet<>();
    private String answer = "";
    private String ending = UNKNOWN;
    private String endReason = UNKNOWN;

    private Builder(Instant time) {
      this.time = time;
    }

    /** Adds a text that the person typed. */
    public Builder prompt(String text) {
      prompts.add(text);
      return this;
    }

    /** Adds, as a prompt, the reason that the person typed when refusing a tool call. */
    public Builder refusal(String reason) {
      refusals.add(prompts.size());
      return prompt(reason);
    }

    /** Sets the visible answer, replacing an earlier one. */
    public Builder answer(String text) {
      answer = text;
      return this;
    }

    /** Adds the name of a tool that was called. */
    public Builder tool(String name) {
      tools.add(name);
      return this;
    }

    /** Sets how the turn ended. */
    public Builder ending(String ending) {
      return ending(ending, ending);
    }

    /** Sets how the turn ended, with the agent's own word for it. */
    public Builder ending(String ending, String reason) {
      this.ending = ending;
      endReason = reason;
      return this;
    }

    /** Adds feedback on this turn. */
    public Builder feedback(Feedback item) {
      feedback.add(item);
      return this;
    }

    /** Returns the turn. */
    public Turn build() {
      return new Turn(this);
    }
  }
}
