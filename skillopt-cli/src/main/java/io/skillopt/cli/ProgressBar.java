package io.skillopt.cli;

import io.skillopt.internal.llm.Spending;
import io.skillopt.internal.report.Phrases;
import java.io.PrintStream;

/**
 * A night's calls and tokens on the terminal's last line, which gives way to any other message.
 * Thread-safe.
 */
final class ProgressBar {
  private static final int WIDTH = 24;
  private static final String ERASE = "\r\u001b[K";

  private final PrintStream out;
  private boolean shown;

  ProgressBar(PrintStream out) {
    this.out = out;
  }

  synchronized void show(Spending spent) {
    int filled = (int) Math.ceil(WIDTH * Math.min(1, spent.share()));
    out.print(
        ERASE
            + "["
            + "#".repeat(filled)
            + "-".repeat(WIDTH - filled)
            + "] "
            + spent.stage()
            + ": "
            + spent.done()
            + " of "
            + spent.asked()
            + "; "
            + Phrases.count(spent.calls(), "call")
            + ", "
            + Phrases.count(spent.tokens(), "token"));
    out.flush();
    shown = true;
    if (spent.done() == spent.asked()) {
      clear();
    }
  }

  synchronized void clear() {
    if (shown) {
      out.print(ERASE);
      out.flush();
      shown = false;
    }
  }
}
