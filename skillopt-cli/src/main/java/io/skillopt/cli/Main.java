package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The {@code skillopt} command. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] args) {
    HeadStart.begin();
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Whatever a plugin prints must not end up inside JSON or the MCP stream.
    System.setOut(err);
    System.setErr(err);
    Terminal terminal =
        new Terminal(
            System.in,
            out,
            err,
            Path.of("").toAbsolutePath(),
            System.getenv(),
            Boolean.getBoolean("skillopt.interactive"));
    CountDownLatch done = new CountDownLatch(1);
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(command, done)));
    int status;
    try {
      status = new Cli(terminal).run(List.of(args));
    } finally {
      done.countDown();
    }
    System.exit(status);
  }

  /** On Ctrl-C or a signal, gives the command a moment to end the programs it started. */
  private static void interrupt(Thread command, CountDownLatch done) {
    if (done.getCount() == 0) {
      return;
    }
    command.interrupt();
    try {
      done.await(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static String version() {
    return Objects.requireNonNullElse(
        Main.class.getPackage().getImplementationVersion(), "unreleased");
  }
}
