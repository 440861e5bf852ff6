package io.skillopt.internal.report;

import io.skillopt.internal.documents.RuleText;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;

/**
 * A piece of a page. Markup can be made only by nesting elements: any other child, and every
 * attribute's value, is escaped, so no text from a session can become a tag.
 */
final class Html {
  private final String name;
  private final String attributes;
  private final String content;

  private Html(String name, String attributes, String content) {
    this.name = name;
    this.attributes = attributes;
    this.content = content;
  }

  /**
   * Returns an element.
   *
   * @param selector a tag and its classes, as in {@code div.card.accepted}
   * @param children elements, collections of them, or text
   */
  static Html tag(String selector, Object... children) {
    String[] parts = selector.split("\\.", 2);
    Html element = new Html(parts[0], "", markup(Arrays.asList(children)));
    return parts.length == 1 ? element : element.with("class", parts[1].replace('.', ' '));
  }

  /** Returns a copy with these attributes, given as alternating names and values. */
  Html with(Object... namesAndValues) {
    StringBuilder more = new StringBuilder(attributes);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      more.append(' ').append(namesAndValues[i]).append("=\"");
      more.append(escape(namesAndValues[i + 1].toString())).append('"');
    }
    return new Html(name, more.toString(), content);
  }

  /** Returns a whole page. Its policy lets nothing run and nothing load. */
  static String page(String title, String styleSheet, Html body) {
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        %s
        <style>
        %s</style>
        </head>
        %s
        </html>
        """
        .formatted(tag("title", title), styleSheet, tag("body", body));
  }

  @Override
  public String toString() {
    return "<" + name + attributes + ">" + content + "</" + name + ">";
  }

  private static String markup(Object child) {
    if (child instanceof Collection<?> children) {
      return children.stream().map(Html::markup).collect(Collectors.joining());
    }
    return child instanceof Html ? child.toString() : escape(child.toString());
  }

  private static String escape(String text) {
    return RuleText.visibleLines(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
