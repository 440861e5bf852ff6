package io.skillopt.cli;

import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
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
    List<String> texts = List.of(Hashes.sha256(""), ZoneId.systemDefault().getId());
    Object unused = Flags.tokenizer(List.of(Flags.JSON)).parseArgs("--json");
    String json = Json.pretty(texts);
    unused = Redactor.standard().redact(json);
  }
}
