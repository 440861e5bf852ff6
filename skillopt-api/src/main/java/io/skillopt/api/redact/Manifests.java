package io.skillopt.api.redact;

/** Finds the data of a Kubernetes Secret, all of which is secret whatever its keys are called. */
final class Manifests {
  private int documentEnd;
  private boolean secret;
  private int read;

  /** Called at a name that ends in "data". */
  void entries(Scan scan, int start, int end) {
    String text = scan.text();
    boolean named = text.startsWith("data:", start) || text.startsWith("stringData:", start);
    if (!named || start < read || !Chars.isLineEnd(text, end + 1) || !isInSecret(text, start)) {
      return;
    }
    int depth = start - Chars.skipBack(text, start, " ");
    read = text.indexOf('\n', end) + 1;
    while (read > 0 && Chars.skipSpaces(text, read) - read > depth) {
      int colon = Chars.runEnd(text, Chars.skipSpaces(text, read), Chars::isWordOrDot);
      if (text.startsWith(": ", colon)) {
        Syntax line = new Syntax(Syntax.Kind.LINE, "");
        Entries.offer(scan, Label.PASSWORD, Chars.skipSpaces(text, colon + 1), line, Link.SETTING);
      }
      read = text.indexOf('\n', colon) + 1;
    }
    read = read == 0 ? text.length() : read;
  }

  /** Each YAML document is searched once, as the scan reaches it. */
  private boolean isInSecret(String text, int i) {
    while (documentEnd <= i) {
      int start = documentEnd;
      int separator = text.indexOf("\n---", start + 1);
      documentEnd = separator < 0 ? text.length() : separator;
      String document = text.substring(start, documentEnd);
      secret = document.contains("kind: Secret") && !document.contains("kind: ConfigMap");
    }
    return secret;
  }
}
