package io.skillopt.api.source;

import io.skillopt.api.redact.Redactor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The part of a session that the person saw. Immutable. */
public final class SessionDigest {
  private final String id;
  private final String project;
  private final List<Turn> turns;
  private final List<String> skills;
  private final String branch;
  private final String commit;
  private final String remote;
  private final boolean headless;
  private final Instant updated;
  private final String copiedFrom;

  private SessionDigest(Builder builder) {
    id = builder.id;
    project = builder.project;
    turns = List.copyOf(builder.turns);
    skills = List.copyOf(builder.skills);
    branch = builder.branch;
    commit = builder.commit;
    remote = builder.remote;
    headless = builder.headless;
    updated = builder.updated;
    copiedFrom = builder.copiedFrom;
  }

  /**
   * Starts a session.
   *
   * @param id the same on every reading, also after the session has grown
   * @param project the working folder as the agent recorded it, or empty text
   */
  public static Builder builder(String id, String project) {
    return new Builder(id, project);
  }

  /** Returns its lasting id. */
  public String id() {
    return id;
  }

  /** Returns its working folder, or empty text. */
  public String project() {
    return project;
  }

  /** Returns all its turns, oldest first. */
  public List<Turn> turns() {
    return turns;
  }

  /** Returns the names of the skills it used. */
  public List<String> skills() {
    return skills;
  }

  /** Returns its git branch, or empty text. */
  public String branch() {
    return branch;
  }

  /** Returns the git commit that it started on, or empty text. A redacted copy has none. */
  public String commit() {
    return commit;
  }

  /** Returns the address of its git remote, or empty text. A redacted copy has none. */
  public String remote() {
    return remote;
  }

  /** Returns whether a script started it. */
  public boolean isHeadless() {
    return headless;
  }

  /** Returns the time of its last activity. */
  public Instant updated() {
    return updated;
  }

  /** Returns the name of the source whose session this is a copy of, or empty text. */
  public String copiedFrom() {
    return copiedFrom;
  }

  /** Returns a copy with every text redacted. */
  public SessionDigest redactedBy(Redactor redactor) {
    Builder copy = builder(redactor.redact(id).text(), redactor.redact(project).text());
    turns.forEach(turn -> copy.turn(turn.redactedBy(redactor)));
    skills.forEach(skill -> copy.skill(redactor.redact(skill).text()));
    copy.copiedFrom(copiedFrom);
    return copy.branch(redactor.redact(branch).text()).headless(headless).activeAt(updated).build();
  }

  /** Builds a {@link SessionDigest}. */
  public static final class Builder {
    private final String id;
    private final String project;
    private final List<Turn> turns = new ArrayList<>();
    private final Set<String> skills = new LinkedHashSet<>();
    private String branch = "";
    private String commit = "";
    private String remote = "";
    private boolean headless;
    private String copiedFrom = "";
    private Instant updated = Instant.EPOCH;

    private Builder(String id, String project) {
      this.id = id;
      this.project = project;
    }

    /** Adds the next turn. */
    public Builder turn(Turn turn) {
      turns.add(turn);
      return activeAt(turn.time());
    }

    /** Adds the name of a skill that was used. */
    public Builder skill(String name) {
      skills.add(name);
      return this;
    }

    /** Sets the git branch. */
    public Builder branch(String branch) {
      this.branch = branch;
      return this;
    }

    /** Sets the git commit, which can tie a removed worktree's session to its repository. */
    public Builder commit(String commit) {
      this.commit = commit;
      return this;
    }

    /** Sets the address of the git remote, which serves as {@link #commit} does. */
    public Builder remote(String remote) {
      this.remote = remote;
      return this;
    }

    /** Says whether a script started the session. */
    public Builder headless(boolean headless) {
      this.headless = headless;
      return this;
    }

    /**
     * Says that the agent imported these turns from another. The session must have the original's
     * id and project, and the host counts it only in place of the original. Turns typed after the
     * import belong in a session of their own.
     *
     * @param source the name of the source that reads the original
     */
    public Builder copiedFrom(String source) {
      copiedFrom = source;
      return this;
    }

    /** Notes activity later than the start of a turn, such as an answer or feedback. */
    public Builder activeAt(Instant time) {
      updated = time.isAfter(updated) ? time : updated;
      return this;
    }

    /** Returns the session. */
    public SessionDigest build() {
      return new SessionDigest(this);
    }
  }
}
