package io.skillopt.memory;

import io.skillopt.memory.Search.Terms;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.tartarus.snowball.ext.EnglishStemmer;

/** Turns text into search terms. The only class that loads Lucene, so only a search pays for it. */
final class TermAnalyzer extends Analyzer {
  private static final List<String> QUESTION_WORDS =
      List.of(
          "what", "when", "where", "which", "who", "why", "how", "do", "does", "did", "i", "my",
          "we", "our", "you", "can", "should", "has", "have", "were");

  Terms terms(String text) throws IOException {
    // The tokenizer would keep redis.conf, db:main and MAX_RETRIES whole.
    String spaced = text.replace('.', ' ').replace(':', ' ').replace('_', ' ').replace(',', ' ');
    Map<String, Integer> counts = new HashMap<>();
    int length = 0;
    try (TokenStream tokens = tokenStream("", spaced)) {
      CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        counts.merge(term.toString(), 1, Integer::sum);
        length++;
      }
      tokens.end();
    }
    return new Terms(counts, length);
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
