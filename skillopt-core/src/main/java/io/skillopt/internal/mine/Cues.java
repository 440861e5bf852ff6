package io.skillopt.internal.mine;

import io.skillopt.support.Resources;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All cue phrases as one tree of tokens. No phrase has a loop, so matching costs a bounded amount
 * for each token of a sentence.
 *
 * <p>A line of a resource is {@code kind: phrase} or {@code @name = phrase}. In a phrase, {@code
 * (a|b c)} is a choice, {@code x?} is optional, {@code !x} means that x does not follow, {@code _}
 * is any word and {@code ~} up to six tokens. {@code <} is the start of the sentence, {@code ^} the
 * start of a clause and {@code $} its end. {@code VERB}, {@code PAST}, {@code ING} and {@code
 * NUMBER} go by a word's shape.
 */
final class Cues {
  private static final int GAP = 6;

  /** What a phrase can ask for apart from a word. */
  private enum Symbol {
    NOTHING,
    SENTENCE,
    CLAUSE,
    END,
    WORD,
    TOKEN,
    VERB,
    PAST,
    ING,
    NUMBER
  }

  private static final Map<String, Symbol> SYMBOLS =
      Map.of(
          "<",
          Symbol.SENTENCE,
          "^",
          Symbol.CLAUSE,
          "$",
          Symbol.END,
          "_",
          Symbol.WORD,
          "*",
          Symbol.TOKEN,
          "VERB",
          Symbol.VERB,
          "PAST",
          Symbol.PAST,
          "ING",
          Symbol.ING,
          "NUMBER",
          Symbol.NUMBER);

  /** A phrase found between two tokens, the second exclusive. */
  record Hit(Cue cue, int from, int to) {}

  private static final class State {
    final HashMap<String, State> words = new HashMap<>(2);
    Step[] steps = {};
    @Nullable Cue cue;
    @Nullable State unless;

    State then(Symbol symbol, State to) {
      steps = Arrays.copyOf(steps, steps.length + 1);
      steps[steps.length - 1] = new Step(symbol, to);
      return to;
    }
  }

  private record Step(Symbol symbol, State to) {}

  /** Never changed once it is built. */
  private static final Cues BUILT_IN = new Cues();

  private final State openings = new State();
  private final State phrases = new State();
  private final Map<String, String> names = new HashMap<>();

  private Cues() {
    for (String language : List.of("en", "zh", "other")) {
      Resources.text(Cues.class, "cues-" + language + ".txt").lines().forEach(this::define);
    }
  }

  /** Returns every phrase in a sentence. */
  static List<Hit> in(List<Token> tokens) {
    return BUILT_IN.search(tokens);
  }

  private List<Hit> search(List<Token> tokens) {
    Search search = new Search(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      search.readOpening(i);
    }
    for (int i = 0; i < tokens.size(); i++) {
      search.walk(phrases, i, i);
    }
    return search.hits;
  }

  private void define(String line) {
    if (line.startsWith("@")) {
      int equals = line.indexOf(" = ");
      names.put(line.substring(1, equals), line.substring(equals + 3));
    } else if (!line.isBlank() && !line.startsWith("#")) {
      int colon = line.indexOf(':');
      Cue cue = Cue.valueOf(line.substring(0, colon).toUpperCase(Locale.ROOT));
      State end = new State();
      end.cue = cue;
      State root = cue == Cue.LEAD || cue == Cue.HARMLESS ? openings : phrases;
      new Phrase(line.substring(colon + 1)).sequence(root).then(Symbol.NOTHING, end);
    }
  }

  /** Adds one phrase to the tree. Each method returns the state after what it has read. */
  private final class Phrase {
    private final String text;
    private int at;

    Phrase(String text) {
      this.text = text;
    }

    State sequence(State from) {
      State state = from;
      while (peek() != '|' && peek() != ')') {
        State before = state;
        state = item(before);
        if (at < text.length() && text.charAt(at) == '?') {
          at++;
          state = join(List.of(before, state));
        }
      }
      return state;
    }

    private State item(State from) {
      int start = at++;
      char c = text.charAt(start);
      if (c == '(') {
        List<State> ends = new ArrayList<>(List.of(sequence(from)));
        while (text.charAt(at++) == '|') {
          ends.add(sequence(from));
        }
        return join(ends);
      }
      if (c == '!') {
        State guarded = join(List.of(from));
        State forbidden = new State();
        State end = join(List.of(item(forbidden)));
        end.cue = Cue.HARMLESS;
        guarded.unless = forbidden;
        return guarded;
      }
      if (c == '~') {
        List<State> ends = new ArrayList<>(List.of(from));
        for (int i = 0; i < GAP; i++) {
          ends.add(after(ends.get(i), "*"));
        }
        return join(ends);
      }
      if (c == '@') {
        String name = "";
        for (String known : names.keySet()) {
          name = text.startsWith(known, at) && known.length() > name.length() ? known : name;
        }
        at += name.length();
        return new Phrase(Objects.requireNonNull(names.get(name), text)).sequence(from);
      }
      while (Terms.isWordPart(c) && at < text.length() && Terms.isWordPart(text.charAt(at))) {
        at++;
      }
      return after(from, text.substring(start, at));
    }

    private char peek() {
      while (at < text.length() && text.charAt(at) == ' ') {
        at++;
      }
      return at < text.length() ? text.charAt(at) : ')';
    }
  }

  private static State after(State from, String word) {
    Symbol symbol = SYMBOLS.get(word);
    if (symbol == null) {
      return from.words.computeIfAbsent(word, fresh -> new State());
    }
    for (Step step : from.steps) {
      if (step.symbol() == symbol) {
        return step.to();
      }
    }
    return from.then(symbol, new State());
  }

  private static State join(List<State> ends) {
    State joined = new State();
    ends.forEach(end -> end.then(Symbol.NOTHING, joined));
    return joined;
  }

  /** The search of one sentence. */
  private final class Search {
    private final Token[] tokens;
    private final List<Hit> hits = new ArrayList<>();
    private final BitSet opensSentence = new BitSet();
    private final BitSet opensClause = new BitSet();
    private final BitSet harmless = new BitSet();

    Search(List<Token> tokens) {
      this.tokens = tokens.toArray(new Token[0]);
      opensSentence.set(0);
      opensClause.set(0);
    }

    /** Moves the starts of the sentence and its clauses past marks and leading words. */
    void readOpening(int index) {
      if (tokens[index].isMark()) {
        open(index, index + 1);
      }
      int known = hits.size();
      walk(openings, index, index);
      for (Hit hit : hits.subList(known, hits.size())) {
        open(index, hit.to());
        if (hit.cue() == Cue.HARMLESS) {
          harmless.set(index, hit.to());
        }
      }
    }

    private void open(int from, int to) {
      opensClause.set(to);
      if (opensSentence.get(from)) {
        opensSentence.set(to);
      }
    }

    void walk(State state, int from, int at) {
      if (state.unless != null) {
        int known = hits.size();
        walk(state.unless, at, at);
        if (hits.size() > known) {
          hits.subList(known, hits.size()).clear();
          return;
        }
      }
      if (state.cue != null
          && (state.cue == Cue.APPROVE || state.cue == Cue.HARMLESS || isClear(from, at))) {
        hits.add(new Hit(state.cue, from, at));
      }
      State next =
          at < tokens.length && !state.words.isEmpty() ? state.words.get(tokens[at].text()) : null;
      if (next != null) {
        walk(next, from, at + 1);
      }
      for (Step step : state.steps) {
        int to = pass(step.symbol(), at);
        if (to >= 0) {
          walk(step.to(), from, to);
        }
      }
    }

    private boolean isClear(int from, int to) {
      int masked = harmless.nextSetBit(from);
      return masked < 0 || masked >= to;
    }

    /** Returns the position after a symbol, or -1 if it does not fit here. */
    private int pass(Symbol symbol, int at) {
      boolean more = at < tokens.length;
      return switch (symbol) {
        case NOTHING -> at;
        case SENTENCE -> opensSentence.get(at) ? at : -1;
        case CLAUSE -> opensClause.get(at) ? at : -1;
        case END -> !more || tokens[at].isMark() ? at : -1;
        default -> more && fits(symbol, tokens[at]) ? at + 1 : -1;
      };
    }
  }

  private static boolean fits(Symbol shape, Token token) {
    String word = token.text();
    return switch (shape) {
      case TOKEN -> true;
      case PAST -> isPast(word);
      case ING -> isGerund(word);
      case NUMBER -> Character.isDigit(word.charAt(0));
      case VERB ->
          !token.isMark()
              && !isPast(word)
              && !isGerund(word)
              && (!word.endsWith("s") || word.endsWith("ss"));
      default -> !token.isMark();
    };
  }

  private static boolean isPast(String word) {
    return word.length() > 3 && word.endsWith("ed") && !word.endsWith("eed");
  }

  private static boolean isGerund(String word) {
    return word.length() > 4 && word.endsWith("ing");
  }
}
