package io.skillopt.internal.documents;

import static io.skillopt.internal.documents.RuleText.folded;

import io.skillopt.internal.domain.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines between the markers. An edit touches one rule's lines and leaves the others as they
 * are. A rule is a bullet with its indented continuation lines.
 */
record Block(List<String> lines) {
  static final String START = "<!-- SKILLOPT-SLEEP:LEARNED START -->";
  static final String END = "<!-- SKILLOPT-SLEEP:LEARNED END -->";
  static final Block NEW =
      new Block(
          List.of(
              "## Learned preferences & procedures",
              "",
              "_Kept by skillopt, from corrections in earlier sessions. Write your own notes"
                  + " outside this block._",
              ""));

  private static final Pattern BULLET = Pattern.compile("\\s*[-*]\\s+(?=\\S)");

  /** A rule's text and its lines, from the first to just past the last. */
  record Bullet(String text, int from, int to) {}

  List<Bullet> rules() {
    List<Bullet> rules = new ArrayList<>();
    for (int from = 0; from < lines.size(); from++) {
      Matcher bullet = BULLET.matcher(lines.get(from));
      if (bullet.lookingAt()) {
        int to = from + 1;
        while (to < lines.size() && continues(lines.get(to))) {
          to++;
        }
        String text = String.join(" ", lines.subList(from, to)).substring(bullet.end());
        rules.add(new Bullet(RuleText.oneLine(text), from, to));
      }
    }
    return rules;
  }

  private static boolean continues(String line) {
    return line.startsWith("  ") && !line.isBlank() && !BULLET.matcher(line).lookingAt();
  }

  /** Returns the rule with this id or text, or else every rule that contains the text. */
  List<Bullet> matching(String anchor) {
    String wanted =
        folded(BULLET.matcher(anchor).lookingAt() ? anchor.strip().substring(1) : anchor);
    for (Bullet rule : rules()) {
      if (Patch.ruleId(rule.text()).equals(wanted) || folded(rule.text()).equals(wanted)) {
        return List.of(rule);
      }
    }
    return rules().stream()
        .filter(rule -> !wanted.isEmpty() && folded(rule.text()).contains(wanted))
        .toList();
  }

  boolean has(String text) {
    return rules().stream().anyMatch(rule -> Wording.isSame(rule.text(), text));
  }

  Block add(String text) {
    List<Bullet> rules = rules();
    int end = rules.isEmpty() ? lines.size() : rules.get(rules.size() - 1).to();
    return replace(new Bullet("", end, end), text);
  }

  Block replace(Bullet rule, String text) {
    return splice(rule, laidOut(RuleText.oneLine(text)));
  }

  /** A procedure's numbered steps each get a line. */
  private static List<String> laidOut(String text) {
    String rest = "- " + text;
    List<String> lines = new ArrayList<>();
    for (int step = 2; text.startsWith("1. ") && rest.contains(" " + step + ". "); step++) {
      int next = rest.indexOf(" " + step + ". ");
      lines.add(rest.substring(0, next));
      rest = " " + rest.substring(next);
    }
    lines.add(rest);
    return lines;
  }

  Block delete(Bullet rule) {
    return splice(rule, List.of());
  }

  private Block splice(Bullet rule, List<String> replacement) {
    List<String> result = new ArrayList<>(lines.subList(0, rule.from()));
    result.addAll(replacement);
    result.addAll(lines.subList(rule.to(), lines.size()));
    return new Block(result);
  }
}
