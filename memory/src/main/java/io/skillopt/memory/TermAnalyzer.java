package io.skillopt.memory;

import io.skillopt.memory.Search.Terms;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Turns text into search terms. The only class that loads Lucene, so only a search pays for it. */
final class TermAnalyzer extends Analyzer {
  private static final List<String> QUESTION_WORDS =
      List.of(
          "what", "when", "where", "which", "who", "why", "how", "do", "does", "did", "i", "my",
          "we", "our", "you", "can", "should", "has", "have", "were");

  /** Thai, Lao, Khmer and Burmese have no spaces, so the tokenizer gives whole phrases. */
  private static final String UNSPACED =
      StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];

  private static final Pattern LETTER_WITH_MARKS = Pattern.compile("\\X");

  Terms ofDocument(String text) throws IOException {
    return terms(text, true);
  }

  /** One letter of an alphabet is in nearly every text, so a longer phrase asks for pairs only. */
  Terms ofQuery(String text) throws IOException {
    return terms(text, false);
  }

  private Terms terms(String text, boolean singleLetters) throws IOException {
    // The tokenizer would keep redis.conf, db:main and MAX_RETRIES whole.
    String spaced =
        Normalizer.normalize(text, Normalizer.Form.NFC)
            .replace('.', ' ')
            .replace(':', ' ')
            .replace('_', ' ')
            .replace(',', ' ');
    Map<String, Integer> counts = new HashMap<>();
    try (TokenStream tokens = tokenStream("", spaced)) {
      CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
      TypeAttribute type = tokens.addAttribute(TypeAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        if (type.type().equals(UNSPACED)) {
          pieces(term, singleLetters).forEach(piece -> counts.merge(piece, 1, Integer::sum));
        } else {
          counts.merge(term.toString(), 1, Integer::sum);
        }
      }
      tokens.end();
    }
    return new Terms(counts, counts.values().stream().mapToInt(Integer::intValue).sum());
  }

  private static List<String> pieces(CharSequence phrase, boolean singleLetters) {
    List<String> letters =
        LETTER_WITH_MARKS.matcher(phrase).results().map(MatchResult::group).toList();
    List<String> pieces =
        new ArrayList<>(singleLetters || letters.size() == 1 ? letters : List.of());
    for (int i = 1; i < letters.size(); i++) {
      pieces.add(letters.get(i - 1) + letters.get(i));
    }
    return pieces;
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    CharArraySet stopWords = CharArraySet.copy(EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
    stopWords.addAll(QUESTION_WORDS);
    Tokenizer words = new StandardTokenizer();
    TokenStream terms = new LowerCaseFilter(new CJKWidthFilter(words));
    int scripts =
        CJKBigramFilter.HAN
            | CJKBigramFilter.HIRAGANA
            | CJKBigramFilter.KATAKANA
            | CJKBigramFilter.HANGUL;
    terms = new CJKBigramFilter(terms, scripts, true);
    terms = new ASCIIFoldingFilter(new EnglishPossessiveFilter(terms));
    terms = new SnowballFilter(new StopFilter(terms, stopWords), new EnglishStemmer());
    return new TokenStreamComponents(words, terms);
  }
}
