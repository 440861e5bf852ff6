package io.skillopt.api.backend;

import io.skillopt.api.redact.Redacted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question for a model. Only redacted text can enter it. Immutable. */
public final class Request {
  /** Find the lessons in sessions, or the requests that they bear on. */
  public static final String MINE = "mine";

  /** Attempt a task as the agent would. */
  public static final String ATTEMPT = "attempt";

  /** Score an answer against a criterion. */
  public static final String JUDGE = "judge";

  /** Propose edits from failures. */
  public static final String REFLECT = "reflect";

  private final String purpose;
  private final Redacted prompt;
  private final @Nullable Redacted system;
  private final Map<String, Redacted> parts;
  private final List<Redacted> tools;
  private final String model;
  private final int sample;
  private final int maxOutputTokens;
  private final boolean json;

  private Request(Builder builder) {
    purpose = builder.purpose;
    prompt = builder.prompt;
    system = builder.system;
    parts = Map.copyOf(builder.parts);
    tools = List.copyOf(builder.tools);
    model = builder.model;
    sample = builder.sample;
    maxOutputTokens = builder.maxOutputTokens;
    json = builder.json;
  }

  /** Starts a request. The purpose is one of this class's constants or a plugin's own word. */
  public static Builder builder(String purpose, Redacted prompt) {
    return new Builder(purpose, prompt);
  }

  /** Returns a builder that holds this request's values. */
  public Builder toBuilder() {
    Builder copy = builder(purpose, prompt).model(model).sample(sample);
    copy.system = system;
    copy.json = json;
    copy.parts.putAll(parts);
    copy.tools.addAll(tools);
    return copy.maxOutputTokens(maxOutputTokens);
  }

  /** Returns why it is asked. */
  public String purpose() {
    return purpose;
  }

  /** Returns the user message. */
  public String prompt() {
    return prompt.text();
  }

  /** Returns the system message, if there is one. */
  public Optional<String> system() {
    return Optional.ofNullable(system).map(Redacted::text);
  }

  /** Returns a named part that the prompt was rendered from, or empty text. */
  public String part(String name) {
    Redacted part = parts.get(name);
    return part == null ? "" : part.text();
  }

  /** Returns the names of stub tools to offer. */
  public List<String> tools() {
    return tools.stream().map(Redacted::text).toList();
  }

  /** Returns the model the user chose; empty means the backend's default. */
  public Optional<String> model() {
    return model.isEmpty() ? Optional.empty() : Optional.of(model);
  }

  /** Returns which repeat of the same prompt this is, from 0. Each needs a fresh answer. */
  public int sample() {
    return sample;
  }

  /** Returns the most output tokens the call may use, reasoning included. */
  public int maxOutputTokens() {
    return maxOutputTokens;
  }

  /**
   * Returns whether the reply must be one JSON object, so that a provider's JSON mode may be used.
   */
  public boolean wantsJsonObject() {
    return json;
  }

  /** Builds a {@link Request}. */
  public static final class Builder {
    private final String purpose;
    private final Redacted prompt;
    private final Map<String, Redacted> parts = new HashMap<>();
    private final List<Redacted> tools = new ArrayList<>();
    private @Nullable Redacted system;
    private String model = "";
    private int sample;
    private int maxOutputTokens = 4096;
    private boolean json;

    private Builder(String purpose, Redacted prompt) {
      this.purpose = purpose;
      this.prompt = prompt;
    }

    /** Sets the system message. */
    public Builder system(Redacted system) {
      this.system = system;
      return this;
    }

    /** Adds a named part. */
    public Builder part(String name, Redacted text) {
      parts.put(name, text);
      return this;
    }

    /** Adds a stub tool. */
    public Builder tool(Redacted name) {
      tools.add(name);
      return this;
    }

    /** Sets the model; empty text means the backend's default. */
    public Builder model(String model) {
      this.model = model;
      return this;
    }

    /** Sets the sample number. */
    public Builder sample(int sample) {
      this.sample = sample;
      return this;
    }

    /** Sets the output limit; 4,096 by default. */
    public Builder maxOutputTokens(int maxOutputTokens) {
      this.maxOutputTokens = maxOutputTokens;
      return this;
    }

    /** Says that the prompt asks for one JSON object. */
    public Builder jsonObject() {
      json = true;
      return this;
    }

    /** Returns the request. */
    public Request build() {
      return new Request(this);
    }
  }
}
