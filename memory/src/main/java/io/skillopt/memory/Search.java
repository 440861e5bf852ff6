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

/**
 * BM25 over English stems and, in scripts without spaces, characters and pairs. Thread-safe.
 *
 * <p>Every search scores the entries as they are now, so there is no index to go stale when a
 * person or another process edits a file. The costly part, analysis, is kept for each text that the
 * last search saw.
 */
final class Search {
  private static final double K1 = 1.2;
  private static final double B = 0.75;

  record Terms(Map<String, Integer> counts, int length) {}

  private volatile Map<String, Terms> analysed = Map.of();

  /** Returns whether Lucene is on the class path, from which an embedder may exclude it. */
  static boolean isAvailable() {
    return Search.class
            .getClassLoader()
            .getResource("org/apache/lucene/analysis/en/EnglishAnalyzer.class")
        != null;
  }

  List<MemoryHit> rank(List<MemoryEntry> entries, MemoryQuery query) throws IOException {
    List<Terms> documents;
    Terms wanted;
    try (TermAnalyzer analyzer = new TermAnalyzer()) {
      documents = analyse(entries, analyzer);
      wanted = analyzer.ofQuery(query.text());
    }
    double meanLength = documents.stream().mapToInt(Terms::length).average().orElse(1);
    double[] scores = new double[entries.size()];
    for (String term : wanted.counts().keySet()) {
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

  private List<Terms> analyse(List<MemoryEntry> entries, TermAnalyzer analyzer) throws IOException {
    Map<String, Terms> seen = new HashMap<>();
    List<Terms> documents = new ArrayList<>();
    for (MemoryEntry entry : entries) {
      // The topic counts twice: it says what the entry is about.
      String text =
          String.join("\n", entry.topic(), entry.topic(), entry.content(), entry.evidence());
      Terms known = analysed.get(text);
      Terms terms = known == null ? analyzer.ofDocument(text) : known;
      seen.put(text, terms);
      documents.add(terms);
    }
    analysed = seen;
    return documents;
  }
}
