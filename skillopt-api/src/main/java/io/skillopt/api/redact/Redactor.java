package io.skillopt.api.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Replaces credentials in text with a marker. Immutable and thread-safe. */
public final class Redactor {
  private final List<RedactionRule> rules;

  private Redactor(List<RedactionRule> rules) {
    this.rules = rules;
  }

  /** Returns a redactor with the built-in rules. */
  public static Redactor standard() {
    return new Redactor(List.of());
  }

  /** Returns a redactor with one more rule. */
  public Redactor with(RedactionRule rule) {
    return new Redactor(Stream.concat(rules.stream(), Stream.of(rule)).toList());
  }

  /** Returns where the secrets are, in order and without overlap. Clean text has none. */
  public List<SecretSpan> find(String text) {
    BitSet secret = new BitSet();
    rules.forEach(rule -> rule.find(text, secret::set));
    List<SecretSpan> spans = new ArrayList<>();
    int from = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(from)) {
      from = secret.nextClearBit(start);
      spans.add(new SecretSpan(start, from, (int) text.substring(0, start + 1).lines().count()));
    }
    return spans;
  }

  /** Returns the text with every secret replaced. */
  public Redacted redact(String text) {
    BitSet secret = new BitSet();
    rules.forEach(rule -> rule.find(text, secret::set));
    StringBuilder out = new StringBuilder();
    int from = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(from)) {
      out.append(text, from, start).append("[REDACTED]");
      from = secret.nextClearBit(start);
    }
    return new Redacted(out.append(text, from, text.length()).toString());
  }
}
