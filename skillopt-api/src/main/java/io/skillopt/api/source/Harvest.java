package io.skillopt.api.source;

import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * One reading of a source. The questions are hints that save work: the host filters whatever is
 * added, so a source may ignore them all. Thread-safe.
 */
public final class Harvest {
  private final Consumer<SessionDigest> sessions;
  private final Consumer<Warning> warnings;
  private final Instant since;
  private final Predicate<String> projects;
  private final BooleanSupplier more;

  private Harvest(Builder builder) {
    sessions = builder.sessions;
    warnings = builder.warnings;
    since = builder.since;
    projects = builder.projects;
    more = builder.more;
  }

  /** Starts a harvest that wants everything. Hosts and tests do this; sources receive one. */
  public static Builder builder(Consumer<SessionDigest> sessions, Consumer<Warning> warnings) {
    return new Builder(sessions, warnings);
  }

  /** Returns the time before which activity is of no interest. */
  public Instant since() {
    return since;
  }

  /** Returns whether sessions with this working folder are wanted. */
  public boolean wantsProject(String folder) {
    return projects.test(folder);
  }

  /** Returns whether to go on. */
  public boolean wantsMore() {
    return more.getAsBoolean();
  }

  /** Hands over a whole session, earlier turns included. */
  public void add(SessionDigest session) {
    sessions.accept(session);
  }

  /** Reports something that was skipped. */
  public void warn(Warning warning) {
    warnings.accept(warning);
  }

  /** Builds a {@link Harvest}. */
  public static final class Builder {
    private final Consumer<SessionDigest> sessions;
    private final Consumer<Warning> warnings;
    private Instant since = Instant.EPOCH;
    private Predicate<String> projects = folder -> true;
    private BooleanSupplier more = () -> true;

    private Builder(Consumer<SessionDigest> sessions, Consumer<Warning> warnings) {
      this.sessions = sessions;
      this.warnings = warnings;
    }

    /** Sets {@link Harvest#since()}. */
    public Builder since(Instant since) {
      this.since = since;
      return this;
    }

    /** Sets how {@link Harvest#wantsProject} is answered. */
    public Builder projects(Predicate<String> projects) {
      this.projects = projects;
      return this;
    }

    /** Sets how {@link Harvest#wantsMore} is answered. */
    public Builder more(BooleanSupplier more) {
      this.more = more;
      return this;
    }

    /** Returns the harvest. */
    public Harvest build() {
      return new Harvest(this);
    }
  }
}
