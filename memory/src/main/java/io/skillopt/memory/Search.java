package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryHit;
import io.skillopt.api.memory.MemoryQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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

/**
 * BM25 over English stems and CJK characters and pairs. Not thread-safe.
 *
 * <p>Every search scores the entries as they are now, so there is no index to go stale when a
 * person or another process edits a file. The costly part, analysis, is kept for each text that the
 * last search saw. This is the only class that loads Lucene.
 */
final class Search implements AutoCloseable {
  private static final double K1 = 1.2;
  private static final double B = 0.75;
  private static final List<String> QUESTION_WORDS =
      List.of(
          "what", "when", "where", "which", "who", "why", "how", "do", "does", "did", "i", "my",
          "we", "our", "you", "can", "should", "has", "have", "were");

  private record Terms(Map<String, Integer> counts, int length) {}

  private final Analyzer analyzer = new TermAnalyzer();
  private Map<String, Terms> analysed = Map.of();

  List<MemoryHit> rank(List<MemoryEntry> entries, MemoryQuery query) throws IOException {
    List<Terms> documents = analyse(entries);
    double meanLength = documents.stream().mapToInt(Terms::length).average().orElse(1);
    double[] scores = new double[entries.size()];
    for (String term : terms(query.text()).counts().keySet()) {
      long holders = documents.stream().filter(each -> each.counts().containsKey(term)).count();
      double rarity = Math.log(1 + (documents.size() - holders + 0.5) / (holders + 0.5));
      for (int i = 0; i < scores.length; i++) {
        int count = documents.get(i).counts().getOrDefault(term, 0);
        double norm = K1 * (1 - B + B * documents.get(i).length() / meanLength);
        scores[i] += rarity * count * (K1 + 1) / (count + norm);
      }
    }
    return IntStream.range(0, scores.length)
        .filter(i -> scores[i] > 0)
        .mapToObj(i -> MemoryHit.of(entries.get(i), scores[i]))
        .sorted(Comparator.comparingDouble(MemoryHit::score).reversed())
        .limit(query.limit())
        .toList();
  }

  private List<Terms> analyse(List<MemoryEntry> entries) throws IOException {
    Map<String, Terms> seen = new HashMap<>();
    List<Terms> documents = new ArrayList<>();
    for (MemoryEntry entry : entries) {
      // The topic counts twice: it says what the entry is about.
      String text =
          String.join("\n", entry.topic(), entry.topic(), entry.content(), entry.evidence());
      Terms known = analysed.get(text);
      Terms terms = known == null ? terms(text) : known;
      seen.put(text, terms);
      documents.add(terms);
    }
    analysed = seen;
    return documents;
  }

  private Terms terms(String text) throws IOException {
    // The tokenizer would keep redis.conf, db:main and MAX_RETRIES whole.
    String spaced = text.replace('.', ' ').replace(':', ' ').replace('_', ' ').replace(',', ' ');
    Map<String, Integer> counts = new HashMap<>();
    int length = 0;
    try (TokenStream tokens = analyzer.tokenStream("", spaced)) {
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
  public void close() {
    analyzer.close();
  }

  private static final class TermAnalyzer extends Analyzer {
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
}
