package io.skillopt.api.memory;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One version of a fact or an SOP. Immutable. */
public final class MemoryEntry {
  /** Something true of the environment. */
  public static final String FACT = "fact";

  /** How a task is done: a standard operating procedure. */
  public static final String SOP = "sop";

  private final String namespace;
  private final String type;
  private final String topic;
  private final String content;
  private final String evidence;
  private final boolean archived;
  private final Map<String, Object> attributes;
  private final String revision;
  private final @Nullable Instant updated;
  private final String name;
  private final String location;
  private final String verbatim;

  private MemoryEntry(Builder builder) {
    namespace = builder.namespace;
    type = builder.type;
    topic = builder.topic;
    content = builder.content;
    evidence = builder.evidence;
    archived = builder.archived;
    attributes = builder.attributes;
    revision = builder.revision;
    updated = builder.updated;
    name = builder.name;
    location = builder.location;
    verbatim = builder.verbatim;
  }

  /** Starts an entry of the type {@link #FACT} or {@link #SOP}. */
  public static Builder builder(String namespace, String type, String topic) {
    return new Builder(namespace, type, topic);
  }

  /** Returns a builder that holds all of this entry. */
  public Builder toBuilder() {
    Builder builder = new Builder(namespace, type, topic);
    builder.updated = updated;
    return builder
        .content(content)
        .evidence(evidence)
        .archived(archived)
        .attributes(attributes)
        .revision(revision)
        .name(name)
        .location(location)
        .verbatim(verbatim);
  }

  /** Returns the namespace it lives in. */
  public String namespace() {
    return namespace;
  }

  /** Returns {@link #FACT} or {@link #SOP}. */
  public String type() {
    return type;
  }

  /** Returns its one-line title. */
  public String topic() {
    return topic;
  }

  /** Returns what is remembered. */
  public String content() {
    return content;
  }

  /** Returns what was run or seen that showed it to be true. Empty if none was recorded. */
  public String evidence() {
    return evidence;
  }

  /** Returns whether it is hidden from the index and from listings. */
  public boolean isArchived() {
    return archived;
  }

  /** Returns notes such as the session it came from: texts, numbers, booleans, lists and maps. */
  public Map<String, Object> attributes() {
    return attributes;
  }

  /** Returns the store's token for this version, or {@link MemoryStore#ABSENT} until stored. */
  public String revision() {
    return revision;
  }

  /** Returns when this version was stored or, in a history, replaced. */
  public Optional<Instant> updated() {
    return Optional.ofNullable(updated);
  }

  /** Returns the name it is listed under: its topic, unless the store gave it another. */
  public String name() {
    return name;
  }

  /** Returns where the store keeps it, such as a file's path. May be empty. */
  public String location() {
    return location;
  }

  /** Returns the document it was read from, in a store whose documents people also edit. */
  public Optional<String> verbatim() {
    return verbatim.isEmpty() ? Optional.empty() : Optional.of(verbatim);
  }

  @Override
  public String toString() {
    return namespace + "/" + type + ":" + topic;
  }

  /** Builds a {@link MemoryEntry}. */
  public static final class Builder {
    private final String namespace;
    private final String type;
    private final String topic;
    private String content = "";
    private String evidence = "";
    private boolean archived;
    private Map<String, Object> attributes = Map.of();
    private String revision = MemoryStore.ABSENT;
    private @Nullable Instant updated;
    private String name;
    private String location = "";
    private String verbatim = "";

    private Builder(String namespace, String type, String topic) {
      this.namespace = namespace;
      this.type = type;
      this.topic = topic;
      name = topic;
    }

    /** Sets what is remembered, and forgets the verbatim document. */
    public Builder content(String content) {
      this.content = content;
      verbatim = "";
      return this;
    }

    /** Sets the evidence, and forgets the verbatim document. */
    public Builder evidence(String evidence) {
      this.evidence = evidence;
      verbatim = "";
      return this;
    }

    /** Sets whether it is archived. */
    public Builder archived(boolean archived) {
      this.archived = archived;
      return this;
    }

    /** Sets the notes about it. */
    public Builder attributes(Map<String, ?> attributes) {
      this.attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
      return this;
    }

    /** For stores: sets a token that is not empty and differs from the replaced version's. */
    public Builder revision(String revision) {
      this.revision = revision;
      return this;
    }

    /** For stores: sets the time of this version. */
    public Builder updated(Instant updated) {
      this.updated = updated;
      return this;
    }

    /** For stores: sets the name it is listed under. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** For stores: sets where it is kept. */
    public Builder location(String location) {
      this.location = location;
      return this;
    }

    /** For stores: sets the document it was read from, after the content and the evidence. */
    public Builder verbatim(String verbatim) {
      this.verbatim = verbatim;
      return this;
    }

    /** Returns the entry. */
    public MemoryEntry build() {
      return new MemoryEntry(this);
    }
  }
}
