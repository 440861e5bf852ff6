package io.skillopt.internal.harvest;

import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one harvest found. It uses up nothing until it is committed. */
public final class Intake {
  private final List<Fresh> sessions;
  private final List<Warning> skipped;
  private final boolean capped;
  private final @Nullable Cursor before;
  private final @Nullable Cursor after;

  Intake(
      List<Fresh> sessions,
      List<Warning> skipped,
      boolean capped,
      @Nullable Cursor before,
      @Nullable Cursor after) {
    this.sessions = List.copyOf(sessions);
    this.skipped = List.copyOf(skipped);
    this.capped = capped;
    this.before = before;
    this.after = after;
  }

  /** Returns the sessions, newest first. */
  public List<Fresh> sessions() {
    return sessions;
  }

  public List<Warning> skipped() {
    return skipped;
  }

  /** Returns whether the cap may have left sessions for a later night. */
  public boolean isCapped() {
    return capped;
  }

  /**
   * Saves where the project's history begins, and nothing else. A night calls this before work that
   * may fail, so that its oldest sessions are still in the window when it is tried again.
   */
  public void keepWindow() throws IOException {
    if (before != null) {
      before.save();
    }
  }

  /** Remembers the sessions as read. Call it only once what was learned from them is saved. */
  public void commit() throws IOException {
    if (after != null) {
      after.save();
    }
  }
}
