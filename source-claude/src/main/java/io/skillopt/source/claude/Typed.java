package io.skillopt.source.claude;

import io.skillopt.api.source.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the person typed, as against the many things that Claude Code files under their role.
 *
 * @param skill the skill or custom command it invokes, or empty text
 */
record Typed(String text, String skill) {
  private static final List<String> PROGRAM_PREFIXES =
      List.of(
          "<command-name>",
          "<local-command-",
          "<bash-",
          "<task-notification>",
          "<user-prompt-submit-hook>");
  private static final List<String> CONTEXT_TAGS =
      List.of("system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics");

  /**
   * Reads a message's visible text.
   *
   * @param human whether the record vouches that a person wrote it, who may well type markup
   */
  static Optional<Typed> of(String text, boolean human) {
    if (text.startsWith("<command-message>") && !between(text, "command-name").isEmpty()) {
      String name = between(text, "command-name");
      String skill = name.startsWith("/") ? name.substring(1) : name;
      return Optional.of(
          new Typed(("/" + skill + " " + between(text, "command-args")).strip(), skill));
    }
    for (String prefix : PROGRAM_PREFIXES) {
      if (text.startsWith(prefix) && (!human || text.endsWith(">"))) {
        return Optional.empty();
      }
    }
    boolean nothing = text.isEmpty() || (!human && isContext(text));
    return nothing ? Optional.empty() : Optional.of(new Typed(text, ""));
  }

  /**
   * Returns the text of a message's content, less the blocks that an editor or the program added.
   */
  static String visibleText(JsonValue content) {
    if (content.isText()) {
      return content.text().strip();
    }
    List<String> texts = new ArrayList<>();
    for (JsonValue block : content.items()) {

      if (block.get("type").is("text") && !isContext(block.get("text").text().strip())) {
        texts.add(block.get("text").text());
      }
    }
    return String.join("\n", texts).strip();
  }

  private static boolean isContext(String text) {
    for (String tag : CONTEXT_TAGS) {
      if (text.startsWith("<" + tag + ">") && text.endsWith("</" + tag + ">")) {
        return true;
      }
    }
    return false;
  }

  private static String between(String text, String tag) {
    int open = text.indexOf("<" + tag + ">");
    int close = text.lastIndexOf("</" + tag + ">");
    return open < 0 || close < open ? "" : text.substring(open + tag.length() + 2, close).strip();
  }
}
