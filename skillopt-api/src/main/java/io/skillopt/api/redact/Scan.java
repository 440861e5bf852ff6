package io.skillopt.api.redact;

import java.util.BitSet;
import java.util.List;

/**
 * One pass of the built-in rules over a text.
 *
 * <p>The pass walks from word to word, a word being a run of letters, digits, dashes and
 * underscores. Nearly all are dismissed by their length and last three letters, with nothing
 * allocated. The rest go to the rules, which look around the word and mark what they find. Under a
 * label, {@link Syntax} says where the value ends and {@link Plausibility} whether it is secret.
 *
 * <p>The time is linear because every rule keeps to one bargain: it looks a bounded distance to
 * decide, and goes further only over characters that it then marks, which the pass skips.
 */
final class Scan {
  private static final int SHORTEST_TOKEN = 12;
  private static final int LONGEST_NAME = 96;

  private final String text;
  private final BitSet secret = new BitSet(0);
  private final Manifests manifests = new Manifests();

  private Scan(String text) {
    this.text = text;
  }

  /** Returns a bit for each character of each secret. */
  static BitSet secretsIn(String text) {
    Scan scan = new Scan(text);
    scan.run();
    return scan.secret;
  }

  String text() {
    return text;
  }

  void mark(int start, int end) {
    if (start < end) {
      secret.set(start, end);
    }
  }

  boolean isMarked(int i) {
    return secret.get(i);
  }

  /** Marks a value if it is a secret in this place, and returns whether it is. */
  boolean offer(Value value, Label label, Link link) {
    boolean accepted = Plausibility.isSecret(value, label, link);
    if (accepted) {
      mark(value.start(), value.fullEnd().getAsInt());
    }
    return accepted;
  }

  private void run() {
    for (int i = skipProse(0); i < text.length(); i = skipProse(i)) {
      char c = text.charAt(i);
      if (isMarked(i)) {
        i = secret.nextClearBit(i);
      } else if (Chars.isAlphanumeric(c)) {
        i = word(i);
      } else {
        i = punctuation(c, i);
      }
    }
  }

  /** The hot loop: passes short, plain words and the characters at which no rule stops. */
  private int skipProse(int from) {
    int start = from;
    int tail = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Chars.isLower(c) || (i == start && Chars.isUpper(c))) {
        tail = Triggers.push(tail, c);
      } else if ((c <= ' ' || c == ',' || c == '"' || c == '(' || c == ')')
          && i - start < 2 * SHORTEST_TOKEN
          && !Triggers.isPossibleTail(tail)) {
        start = i + 1;
        tail = 0;
      } else {
        break;
      }
    }
    return start;
  }

  private int punctuation(char c, int i) {
    if (c > ' ' && c <= '^' && Chars.isOneOf(c, Loners.SYMBOLS)) {
      Loners.aroundSymbol(this, i);
    }
    switch (c) {
      case ':' -> {
        Urls.afterScheme(this, i);
        KeyBlocks.webKeyMember(this, i);
      }
      case '@' -> Urls.beforeHost(this, i);
      case '~' -> Tokens.aroundTilde(this, i);
      case '-' -> Commands.option(this, i + 1);
      case '/' -> Commands.afterUser(this, i);
      case '|' -> Commands.piped(this, i);
      case '\\', '%' -> {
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
    // Punctuation may follow a vendor's prefix at once, or cut a token into short words.
    boolean goesOn = (!plain || end - start <= 4) && Chars.isOneOf(Chars.at(text, end), "./+$|");
    if (longEnough || goesOn) {
      Tokens.find(this, start, end);
    }
    boolean named = plain ? Triggers.matches(text, start, end) : holdsTrigger(start, end);
    if (named && !isMarked(end - 1)) {
      name(start, end);
    }
    return end;
  }

  private boolean holdsTrigger(int start, int end) {
    int from = Math.max(start, end - LONGEST_NAME);
    for (int i = from; i < end; i++) {
      if (!Chars.isLetter(text.charAt(i))) {
        from = i + 1;
      } else if (Words.endsAt(text, i + 1)) {
        if (Triggers.matches(text, from, i + 1)) {
          return true;
        }
        from = i + 1;
      }
    }
    return false;
  }

  private void name(int start, int end) {
    String name = text.substring(Math.max(start, end - LONGEST_NAME), end);
    int run = Randomness.longestRun(name);
    if ((run >= 16 || (run > 8 && run == name.length())) && Randomness.looksRandom(name)) {
      return; // Enough base64 spells every short word.
    }
    List<String> words = Words.of(name);
    String last = words.get(words.size() - 1);
    switch (last) {
      case "begin" -> KeyBlocks.afterHeader(this, end);
      case "end" -> KeyBlocks.beforeFooter(this, end);
      case "identified" -> Commands.identifiedBy(this, end);
      case "string" -> Commands.secureString(this, start, end);
      case "data" -> manifests.entries(this, start, end);
      case "cookie", "cookies" -> Assignments.cookies(this, end);
      case "login" -> Commands.login(this, end);
      default -> {}
    }
    if (Commands.CALLS.contains(last)) {
      Commands.arguments(this, end);
    }
    Label label = Label.of(words, text, start);
    if (label != null && !Assignments.find(this, label, start, end) && label != Label.PARAMETER) {
      Prose.around(this, label, start, end);
    }
  }
}
