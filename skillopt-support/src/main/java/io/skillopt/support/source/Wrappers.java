package io.skillopt.support.source;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes what agents, their hooks and their hosts put into a user's message. A wrapper is a known
 * element that is closed, and that starts or ends a line. One that is only mentioned in a sentence
 * was typed, and stays.
 */
public final class Wrappers {
  private static final Pattern OPENING =
      Pattern.compile(
          "<(system[-_](?:reminder|instructions?|notification)|(?:task|subagent)[-_]notification"
              + "|teammate-message|hook_prompt|user-prompt-submit-hook|ide_[a-z_]{1,20}"
              + "|(?:local-)?command-[a-z]{1,10}|bash-(?:input|stdout|stderr)|environment_context"
              + "|codex_(?:delegation|internal_context)|heartbeat|turn_aborted)(?:\\s[^<>]{0,2000})?>");

  private Wrappers() {}

  /** Returns the text outside the wrappers, without white space around it. */
  public static String strip(String message) {
    StringBuilder typed = new StringBuilder();
    Map<String, Integer> closings = new HashMap<>();
    Matcher opening = OPENING.matcher(message);
    int copied = 0;
    for (int from = 0; opening.find(from); ) {
      String closing = "</" + opening.group(1) + ">";
      // The last search is remembered, so that many openings do not take quadratic time.
      int close = closings.getOrDefault(closing, 0);
      if (close >= 0 && close < opening.end()) {
        close = message.indexOf(closing, opening.end());
        closings.put(closing, close);
      }
      int end = close + closing.length();
      boolean wraps =
          close >= 0
              && (opening.start() == copied
                  || meetsLineEnd(message, opening.start() - 1, -1)
                  || meetsLineEnd(message, end, 1));
      if (wraps) {
        typed.append(message, copied, opening.start());
        copied = end;
      }
      from = wraps ? end : opening.end();
    }
    return typed.append(message, copied, message.length()).toString().strip();
  }

  private static boolean meetsLineEnd(String text, int from, int step) {
    for (int i = from; i >= 0 && i < text.length() && text.charAt(i) != '\n'; i += step) {
      if (!Character.isWhitespace(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }
}
