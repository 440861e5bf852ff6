package io.skillopt.api.redact;

/** How firmly a value is tied to its label. The looser the tie, the more the value must show. */
enum Link {
  /** Only a literal can stand here: an environment variable, a flag, a URL, an element. */
  SETTING,
  /** After {@code =} or {@code :}, where code may stand too. */
  ASSIGNMENT,
  /** In a sentence, after a word such as "is". */
  STATEMENT,
  /** Somewhere in the same sentence. */
  NEARBY;

  /** Returns whether syntax, and not only a sentence, gives the value to the label. */
  boolean isFirm() {
    return this == SETTING || this == ASSIGNMENT;
  }
}
