package io.skillopt.api.redact;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass of the built-in rules over a text.
 *
 * <p>The pass walks from word to word, a word being a run of letters, digits, dashes and
 * underscores. Nearly all are dismissed by their length and last three letters, with nothing
 * allocated. The rest go to the rules, which look around the word and mark what they find.
 *
 * <p>The time is linear because every rule keeps to one bargain: it looks a bounded distance to
 * decide, and goes further only over characters that it then marks, which the pass skips.
 */
final class Scan {
  private static final int SHORTEST_TOKEN = 12;
  private static final int LONGEST_NAME = 96;

  private final String text;
  private final BitSet secret;
  private int marked;
  private @Nullable Manifests manifests;

  private Scan(String text, BitSet secret) {
    this.text = text;
    this.secret = secret;
  }

  /** Sets a bit for each character of each secret. */
  static void mark(String text, BitSet secret) {
    new Scan(text, secret).run();
  }

  String text() {
    return text;
  }

  void mark(int start, int end) {
    if (start < end) {
      secret.set(start, end);
      marked = Math.max(marked, end);
    }
  }

  boolean isMarked(int i) {
    return i < marked && secret.get(i);
  }

  /** Marks a value if it is a secret in this place, and returns whether it is. */
  boolean offer(Value value, Label label, Link link) {
    boolean accepted = Plausibility.isSecret(value, label, link);
    if (accepted) {
      mark(value.start(), value.fullEnd(text));
    }
    return accepted;
  }

  private void run() {
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i);
      if (c == ' ') {
        i++;
      } else if (isMarked(i)) {
        i = secret.nextClearBit(i);
      } else if (Chars.isAlphanumeric(c)) {
        i = word(i);
      } else {
        i = punctuation(c, i);
      }
    }
  }

  private int punctuation(char c, int i) {
    switch (c) {
      case ':' -> Urls.afterScheme(this, i);
      case '@' -> Urls.beforeHost(this, i);
      case '|' -> Commands.piped(this, i);
      case '\\', '%', '\u001b' -> {
        return i + Math.max(1, Chars.escapeLength(text, i));
      }
      default -> {
        if (c >= 128) {
          Prose.foreignLabel(this, i);
        }
      }
    }
    return i + 1;
  }

  private int word(int start) {
    int end = start + 1;
    int classes = 0;
    for (; end < text.length(); end++) {
      int kind = Chars.classOf(text.charAt(end));
      if (kind == Chars.OTHER) {
        break;
      }
      classes |= kind;
    }
    boolean plain = classes == Chars.LOWER;
    boolean longEnough = end - start >= (plain ? 2 * SHORTEST_TOKEN : SHORTEST_TOKEN);
    if (longEnough || Chars.at(text, end) == '.') {
      Tokens.find(this, start, end);
    }
    if (Chars.at(text, start - 1) == '-') {
      Commands.shortOption(this, start, end);
    }
    boolean named = plain ? Label.mayEndAt(text, start, end) : mayHoldName(start, end);
    if (named && !isMarked(end - 1)) {
      name(start, end);
    }
    return end;
  }

  private boolean mayHoldName(int start, int end) {
    if (end - start > LONGEST_NAME) {
      return text.startsWith("KEY-----", end - 8) || text.startsWith("-END", end - 4);
    }
    for (int i = start + 2; i <= end; i++) {
      if (Chars.isLetter(text.charAt(i - 1))
          && Words.endsAt(text, i)
          && Label.mayEndAt(text, start, i)) {
        return true;
      }
    }
    return false;
  }

  private void name(int start, int end) {
    String name = text.substring(Math.max(start, end - LONGEST_NAME), end);
    if (Randomness.longestRun(name) == name.length() && Randomness.looksRandom(name)) {
      return; // Enough base64 spells every short word.
    }
    List<String> words = Words.of(name);
    switch (words.get(words.size() - 1)) {
      case "begin" -> KeyBlocks.afterHeader(this, end);
      case "end" -> KeyBlocks.beforeFooter(this, end);
      case "identified" -> Commands.identifiedBy(this, end);
      case "data" -> manifests().entries(start, end);
      case "cookie", "cookies" -> Assignments.cookies(this, end);
      case "auth", "login", "credential", "credentials", "connection", "connect", "authenticate" ->
          Commands.lastArgument(this, end);
      default -> {}
    }
    Label label = Label.of(words, text, start);
    if (label != null && !Assignments.find(this, label, start, end) && label.isSpoken()) {
      Prose.around(this, label, start, end);
    }
  }

  private Manifests manifests() {
    if (manifests == null) {
      manifests = new Manifests(this);
    }
    return manifests;
  }
}
