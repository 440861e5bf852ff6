package io.skillopt.support.source;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Removes what agents, their hooks and their hosts put into a user's message. A wrapper is a known
 * element that is closed, and that starts or ends a line. One that is only mentioned in a sentence
 * was typed, and stays.
 */
public final class Wrappers {
  private static final Predicate<String> TAGS =
      Pattern.compile(
              "system[-_](?:reminder|instructions?|notification)|(?:task|subagent)[-_]notification"
                  + "|teammate-message|hook_prompt|user-prompt-submit-hook|ide_[a-z_]{1,20}"
                  + "|(?:local-)?command-[a-z]{1,10}|bash-(?:input|stdout|stderr)|environment_context"
                  + "|codex_(?:delegation|internal_context)|heartbeat|turn_aborted")
          .asMatchPredicate();

  private Wrappers() {}

  /** Returns the text outside the wrappers, without white space around it. */
  public static String strip(String message) {
    return Markup.outside(message, TAGS, false).strip();
  }
}
