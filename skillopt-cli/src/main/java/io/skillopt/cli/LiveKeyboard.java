package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The process's own terminal, where a key needs no Enter and a line can be edited. */
record LiveKeyboard(Terminal terminal) implements Keyboard {
  private static final int CTRL_C = 3;
  private static final int CTRL_D = 4;
  private static final int ESCAPE = 27;
  private static final int SEQUENCE_MILLIS = 25;

  /** Returns it, unless stdin is not a terminal. */
  static Optional<Keyboard> open() throws IOException {
    Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .dumb(true)
            .encoding(UTF_8)
            .systemOutput(TerminalBuilder.SystemOutput.SysErr)
            .build();
    if (terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
      terminal.close();
      return Optional.empty();
    }
    return Optional.of(new LiveKeyboard(terminal));
  }

  @Override
  public Optional<Character> key(String prompt) throws IOException, InterruptedException {
    Attributes cooked = terminal.enterRawMode();
    try {
      terminal.writer().print(prompt + " ");
      terminal.flush();
      int key = terminal.reader().read();
      // Many people press Enter after their key.
      while (Character.isWhitespace(key)) {
        key = terminal.reader().read();
      }
      // An arrow key's sequence ends in a letter, which is no answer.
      while (key == ESCAPE && terminal.reader().peek(SEQUENCE_MILLIS) >= 0) {
        terminal.reader().read();
      }
      if (key == CTRL_C) {
        throw new InterruptedException();
      }
      terminal
          .writer()
          .println(key < 0 || Character.isISOControl(key) ? "" : String.valueOf((char) key));
      return key < 0 || key == CTRL_D
          ? Optional.empty()
          : Optional.of(Character.toLowerCase((char) key));
    } finally {
      terminal.setAttributes(cooked);
      terminal.flush();
    }
  }

  @Override
  public Optional<String> line(String prompt, String start) throws InterruptedException {
    try {
      return Optional.of(
          LineReaderBuilder.builder()
              .terminal(terminal)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build()
              .readLine(prompt + " ", null, start));
    } catch (EndOfFileException e) {
      return Optional.empty();
    } catch (UserInterruptException e) {
      throw new InterruptedException();
    }
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
