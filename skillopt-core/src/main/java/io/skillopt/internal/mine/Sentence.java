package io.skillopt.internal.mine;

import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.TermSet;
import io.skillopt.support.text.Terms;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One sentence of a user's message, with the cues in it. */
record Sentence(
    String text, boolean opensLine, List<Token> tokens, List<Cues.Hit> hits, Set<Cue> cues) {
  private static final int LONGEST = 400;
  private static final int REACH = 3;

  static Sentence of(String whole, boolean opensLine) {
    String text = Sentences.cut(whole, LONGEST);
    List<Token> tokens = Token.in(text);
    List<Cues.Hit> hits = Cues.in(tokens);
    Set<Cue> cues = EnumSet.noneOf(Cue.class);
    hits.forEach(hit -> cues.add(hit.cue()));
    if (cues.contains(Cue.MOVING_ON)) {
      cues.add(Cue.REQUEST);
    }
    if (cues.contains(Cue.INSTEAD)) {
      cues.add(Cue.REDIRECT);
    }
    return new Sentence(text, opensLine, tokens, hits, cues);
  }

  boolean has(Cue... any) {
    for (Cue cue : any) {
      if (cues.contains(cue)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether one of these cues starts in its first clause of substance. */
  boolean opensWith(Cue... any) {
    int end = after(Cue.LEAD, Cue.APPROVE);
    while (end < tokens.size() && !tokens.get(end).isMark() && endOf(Cue.JOINT, end) == end) {
      end++;
    }
    int clauseEnd = end;
    return hits.stream()
        .anyMatch(hit -> hit.from() < clauseEnd && List.of(any).contains(hit.cue()));
  }

  /**
   * Returns whether it is a statement whose first words, after "no," and the like, are such a cue.
   */
  boolean startsWith(Cue... any) {
    int start = after(Cue.LEAD, Cue.APPROVE);
    return !isQuestion()
        && hits.stream()
            .anyMatch(
                hit -> hit.from() <= start && hit.to() > start && List.of(any).contains(hit.cue()));
  }

  boolean mentions(List<String> phrases) {
    return phrases.stream()
        .anyMatch(phrase -> !phrase.isBlank() && Terms.fold(text).contains(Terms.fold(phrase)));
  }

  boolean isQuestion() {
    return text.endsWith("?") || text.endsWith("？") || text.endsWith("吗");
  }

  /** Returns the first uncommon word of a spaced script after each cue of a kind. */
  Set<String> named(Cue cue) {
    Set<String> named = new HashSet<>();
    for (Cues.Hit hit : hits) {
      if (hit.cue() == cue) {
        tokens.subList(hit.to(), Math.min(tokens.size(), hit.to() + REACH)).stream()
            .takeWhile(token -> !token.isMark())
            .flatMap(token -> Gist.of(text.substring(token.start(), token.end())).stream())
            .filter(term -> !TermSet.isCommon(term) && !Terms.isUnspaced(term.charAt(0)))
            .findFirst()
            .ifPresent(named::add);
      }
    }
    return named;
  }

  /** Returns where the longest phrase of a kind that starts at a token ends, or that same place. */
  int endOf(Cue cue, int from) {
    int end = from;
    for (Cues.Hit hit : hits) {
      if (hit.cue() == cue && hit.from() == from) {
        end = Math.max(end, hit.to());
      }
    }
    return end;
  }

  /** Returns the text of some tokens, with the signs that cling to them. */
  String between(int from, int to) {
    if (from >= to) {
      return "";
    }
    int start = from == 0 ? 0 : tokens.get(from - 1).end();
    return text.substring(start, to == tokens.size() ? text.length() : tokens.get(to).start())
        .strip();
  }

  /** Returns the first token that is neither a mark nor part of an opening of these kinds. */
  int after(Cue... openings) {
    int at = 0;
    while (at < tokens.size()) {
      int next = tokens.get(at).isMark() ? at + 1 : at;
      for (Cue opening : openings) {
        next = Math.max(next, endOf(opening, at));
      }
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }
}
