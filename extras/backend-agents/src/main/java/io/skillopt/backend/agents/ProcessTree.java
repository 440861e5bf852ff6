package io.skillopt.backend.agents;

import io.skillopt.api.backend.BackendException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Runs a process, and leaves none of its descendants behind.
 *
 * <p>A child whose parent has exited is no longer anyone's descendant, so the members of the tree
 * are noted while it runs, and those still alive are ended with whatever they have started since.
 */
final class ProcessTree {
  private static final long LONGEST_OUTPUT = 32 << 20;
  private static final int GLANCE_MILLIS = 200;

  private ProcessTree() {}

  /** Returns the exit status. The builder's output and errors go to files. */
  static int run(ProcessBuilder builder, String title, int seconds)
      throws BackendException, IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    Process process = builder.start();
    Set<ProcessHandle> members = new LinkedHashSet<>(List.of(process.toHandle()));
    try {
      boolean exited = false;
      while (!exited) {
        exited = process.waitFor(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
        if (builder.redirectOutput().file().length() + builder.redirectError().file().length()
            > LONGEST_OUTPUT) {
          throw BackendException.failed(title + " printed more than 32 MB");
        }
        if (!exited) {
          process.descendants().forEach(members::add);
          if (System.nanoTime() - deadline > 0) {
            throw BackendException.timedOut(
                title
                    + " gave no answer in "
                    + seconds
                    + " s; for a slow model, raise timeout_seconds");
          }
        }
      }
      return process.exitValue();
    } finally {
      List<ProcessHandle> alive = members.stream().filter(ProcessHandle::isAlive).toList();
      List<ProcessHandle> newest = alive.stream().flatMap(ProcessHandle::descendants).toList();
      alive.forEach(ProcessHandle::destroyForcibly);
      newest.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
