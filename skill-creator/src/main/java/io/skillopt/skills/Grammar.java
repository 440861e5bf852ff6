package io.skillopt.skills;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the readers need to know of a language. All texts are single lines. */
interface Grammar {
  /** How many commas and conjunctions of a sentence are weighed; each costs its whole length. */
  int MOST_JOINTS = 40;

  /** A sentence's opening words, and what follows them. */
  record Lead(String lead, String rest) {}

  static Grammar of(String text) {
    return Prose.isChinese(text) ? new ChineseGrammar() : new EnglishGrammar();
  }

  /** Takes "make me a skill that" off a sentence; the lead is what the skill was called. */
  Optional<Lead> request(String sentence);

  /** Takes off the occasion, such as "every Friday"; more counts as one in a text's opening. */
  Optional<Lead> occasion(String sentence, boolean opening);

  /** Takes off a stated purpose, such as "to cut a release". */
  Optional<Lead> purpose(String sentence);

  /** Returns a heading without words such as "here is how I". */
  String headline(String text);

  /** Takes off words such as "the input is" that say which section a sentence belongs to. */
  Optional<Map.Entry<Part, String>> statement(String sentence);

  /** Splits a sentence into one clause for each action. */
  List<String> clauses(String sentence);

  /** Returns a clause as an order: no "then", no "please", no "I usually". */
  String imperative(String clause);

  /** Returns whether a clause starts with a word such as "first" or "then". */
  boolean isSequenced(String clause);

  /** Returns whether an {@link #imperative} says to do something. */
  boolean isAction(String clause);

  /** Returns whether an {@link #imperative} holds at every step. */
  boolean isRule(String clause);

  /** Returns the few words that say what a step does. */
  String gist(String step);
}
