package io.skillopt.support.source;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a program that drives an agent through its SDK from a person who types into such a program.
 * Their records are alike, so the messages after the first decide.
 */
public final class Automation {
  /** People repeat short phrases, but seldom this many characters. */
  private static final int SHORTEST_REPEAT = 40;

  /** They seldom retype this many around a part that changes. */
  private static final int SHORTEST_TEMPLATE = 32;

  private static final Duration FASTEST_READER = Duration.ofSeconds(1);

  /**
   * The message that starts a turn.
   *
   * @param pause since the agent was last active
   */
  public record Message(String text, Duration pause) {}

  private Automation() {}

  /** Returns whether most later messages are generated, or all came too soon to be replies. */
  public static boolean drives(List<Message> messages) {
    List<String> prose = new ArrayList<>();
    for (Message message : messages) {
      prose.add(Markup.outside(message.text(), tag -> true, false));
    }
    int later = messages.size() - 1;
    int generated = 0;
    int instant = 0;
    for (int i = 1; i <= later; i++) {
      String text = prose.get(i);
      if ((text.isEmpty() && !messages.get(i).text().isEmpty())
          || (text.startsWith("{\"") && text.endsWith("}"))
          || shareTemplate(text, prose.get(i - 1))
          || (i < later && shareTemplate(text, prose.get(i + 1)))) {
        generated++;
      }
      Duration pause = messages.get(i).pause();
      if (pause.toMillis() > 0 && pause.compareTo(FASTEST_READER) < 0) {
        instant++;
      }
    }
    return later > 0 && (2 * generated > later || (later > 1 && instant == later));
  }

  /** Returns whether two texts start and end alike for at least half of the shorter. */
  private static boolean shareTemplate(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int head = 0;
    while (head < shorter && a.charAt(head) == b.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
      tail++;
    }
    return head + tail >= Math.max(a.equals(b) ? SHORTEST_REPEAT : SHORTEST_TEMPLATE, shorter / 2);
  }
}
