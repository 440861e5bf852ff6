package io.skillopt.support;

/** The fixed sentences of every prompt that skillopt sends. */
public final class AutomatedCall {
  /** Starts every prompt, so that a replay which an agent has logged is never harvested. */
  public static final String MARKER = "[skillopt]";

  /** On its own, the marker reads as a speaker's name, and a small model answers in kind. */
  public static final String OPENING = MARKER + " is the program that makes this automated call. ";

  /** Ends a second try, since a model at a low temperature gives one prompt the same reply. */
  public static final String AGAIN =
      "\nYour first reply could not be read. This time write only the JSON, with no words around it.\n";

  private AutomatedCall() {}
}
