package io.skillopt.internal.mine;

import io.skillopt.internal.text.Sentences;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** One sentence of a user's message, with the cues in it. */
record Sentence(String text, List<Token> tokens, List<Cues.Hit> hits, Set<Cue> cues) {
  private static final int LONGEST = 400;

  static Sentence of(String whole, Cues phrases) {
    String text = Sentences.cut(whole, LONGEST);
    List<Token> tokens = Token.in(text);
    List<Cues.Hit> hits = phrases.in(tokens);
    Set<Cue> cues = EnumSet.noneOf(Cue.class);
    hits.forEach(hit -> cues.add(hit.cue()));
    if (cues.contains(Cue.MOVING_ON)) {
      cues.add(Cue.REQUEST);
    }
    return new Sentence(text, tokens, hits, cues);
  }

  boolean has(Cue... any) {
    for (Cue cue : any) {
      if (cues.contains(cue)) {
        return true;
      }
    }
    return false;
  }

  boolean isQuestion() {
    return text.endsWith("?") || text.endsWith("？") || text.endsWith("吗");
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

  /** Returns the text from a token on, with any signs that stand before that token. */
  String from(int token) {
    if (token >= tokens.size()) {
      return "";
    }
    return text.substring(token == 0 ? 0 : tokens.get(token - 1).end()).strip();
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
