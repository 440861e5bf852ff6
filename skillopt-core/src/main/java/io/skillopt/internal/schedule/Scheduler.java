package io.skillopt.internal.schedule;

import java.io.IOException;
import java.time.LocalTime;
import java.util.Optional;

/** The system's scheduler, as far as one project's entry goes. */
public interface Scheduler {
  /**
   * An entry that is in place. The peer's entries bear the same marks as ours, and run its engine.
   *
   * @param makesUp whether a night that the machine slept through is run later
   */
  record Entry(Optional<LocalTime> time, boolean peers, boolean makesUp, String command) {}

  static Scheduler of(JobFiles files) {
    boolean windows = files.context().variable("OS").filter("Windows_NT"::equals).isPresent();
    return windows ? new TaskScheduler(files) : new Cron(files);
  }

  Optional<Entry> find() throws IOException, InterruptedException;

  /** Adds the project's entry, or replaces it. Returns the entry's text. */
  String install(Job job, LocalTime time) throws IOException, InterruptedException;

  /** Removes the project's entry, or every project's. Returns how many there were. */
  int remove(boolean all) throws IOException, InterruptedException;

  /**
   * Points the job's script, and its entry if there still is one, at the project's new place.
   * Returns whether there was an entry.
   */
  boolean follow(Move move) throws IOException, InterruptedException;

  /** Returns what the user should know about this scheduler. */
  default Optional<String> caveat() {
    return Optional.empty();
  }
}
