package io.skillopt.internal.mine;

/** What a phrase tells about a message. The phrases are in the {@code cues-*.txt} resources. */
enum Cue {
  /** A word that may stand before a clause's real start: "please", "but". */
  LEAD,
  /** Sounds negative and is not: "no problem". No other cue starts inside it. */
  HARMLESS,
  /** The user takes the blame, or changes their mind. */
  OWN,
  APPROVE,
  /** A bare "yes" or greeting. */
  ASSENT,
  /** Tells a stopped agent to go on. */
  RESUME,
  /** Opens a new piece of work. */
  REQUEST,
  /** Turns from the last piece of work to the next: "now", "also". */
  MOVING_ON,
  /** A bare "no", which may only answer a question. */
  NO,
  /** An outright objection. */
  REJECT,
  /** Asks to take something back, or says that another thing was meant. */
  UNDO,
  /** Says that the agent's fix did not work. */
  UNFIXED,
  /** Says that it was said before. */
  REPEAT,
  /** Says that the agent did something again. */
  RELAPSE,
  /** Names something that the agent did or left out. */
  FAULT,
  /** States a convention or a preference. */
  RULE,
  /** Forbids something. */
  PROHIBIT,
  /** Makes an instruction of a question: "could you". */
  POLITE,
  /** Puts one thing in the place of another. */
  REDIRECT,
  /** A bare "instead", which can only refer to what the agent did. */
  INSTEAD,
  /** An instruction that corrects only if it goes against what the agent just did. */
  HINT,
  /** A negation, an obligation or a word of blame, which says little by itself. */
  CRITICAL,
  /** Asks to remove or replace something, which corrects if the agent has just added it. */
  SWAP,
  /** Takes back some of the praise before it. */
  CONTRAST,
  /** Makes the agent's work the subject: "that", "your". */
  POINTER,
  /** Makes something else the subject: the user's machine, customers, production. */
  ELSEWHERE,
  /** Asks in a later clause to look into something. */
  ERRAND,
  /** Limits the message to the case at hand. */
  ONCE,
  /** Binds an instruction to an occasion. */
  OCCASION,
  /** Starts one of several steps. */
  STEP,
  /** Starts a step that follows another. */
  SEQUEL,
  /** An opening that adds nothing to an instruction. */
  FILLER,
  /** An ending that adds nothing to an instruction. */
  TRAILER,
  /** Joins two clauses. */
  JOINT,
  /** Comes before a verb that the agent should have done. */
  UNDONE,
  /** Comes before a verb that the agent should not have done. */
  DONE,
  /** Comes before the thing that the user wants. */
  PREFER,
  /** Comes before the thing that the user does not want. */
  AVOID;

  boolean isComplaint() {
    return this == REJECT || this == FAULT || this == UNFIXED || this == RELAPSE;
  }
}
