package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Optional;

/** A person's answers: single keys at a terminal, or else the characters and lines of stdin. */
interface Keyboard extends Closeable {
  static Keyboard of(Terminal terminal) throws IOException {
    Optional<Keyboard> live = terminal.interactive() ? LiveKeyboard.open() : Optional.empty();
    return live.orElseGet(
        () -> new Piped(terminal, new BufferedReader(new InputStreamReader(terminal.in(), UTF_8))));
  }

  /** Shows a prompt and returns the next key in lower case, or empty at the end of the input. */
  Optional<Character> key(String prompt) throws IOException, InterruptedException;

  /** Shows a prompt and returns a line. A terminal starts it with the given text, to be edited. */
  Optional<String> line(String prompt, String start) throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}

  /** Reads stdin, in which white space between keys means nothing. */
  record Piped(Terminal terminal, BufferedReader in) implements Keyboard {
    @Override
    public Optional<Character> key(String prompt) throws IOException {
      show(prompt);
      int key = in.read();
      while (Character.isWhitespace(key) || key == '\uFEFF') {
        key = in.read();
      }
      return key < 0 ? Optional.empty() : Optional.of(Character.toLowerCase((char) key));
    }

    @Override
    public Optional<String> line(String prompt, String start) throws IOException {
      show(prompt);
      // What is left of the key's own line is usually only its end.
      String line = in.readLine();
      return Optional.ofNullable(line != null && line.isBlank() ? in.readLine() : line);
    }

    private void show(String prompt) {
      terminal.err().println(prompt);
    }
  }
}
