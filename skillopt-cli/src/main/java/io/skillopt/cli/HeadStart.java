package io.skillopt.cli;

import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * Uses a second core for what nearly every command needs and is slow the first time, while the
 * first core finds the plugins. The results are thrown away.
 */
final class HeadStart extends Thread {
  private HeadStart() {
    super("skillopt-head-start");
  }

  static void begin() {
    Thread thread = new HeadStart();
    thread.setDaemon(true);
    thread.start();
  }

  /** In the order in which a command needs them. */
  @Override
  public void run() {
    // The command meets the same failure, and reports it.
    setUncaughtExceptionHandler((failed, cause) -> {});
    String json = Json.pretty(List.of(Hashes.sha256(""), Instant.parse(Instant.EPOCH.toString())));
    Object unused = List.of(Redactor.standard().redact(json), ZoneId.systemDefault());
  }
}
