import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryQuery;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.memory.FileMemoryStoreProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times memory search in a running process, on made-up facts of 30 words. docs/memory.md has the
 * command.
 */
final class MemorySearch {
  private static final int WARM_UP = 30;
  private static final int SEARCHES = 30;

  private final Random random = new Random(1);

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("memory-search");
    MemorySearch bench = new MemorySearch();
    System.out.println("| Facts | A later search | A first search of the store |\n|---|---|---|");
    for (int facts : new int[] {2_000, 4_000, 8_000}) {
      bench.fill(folder, facts);
      System.out.printf(
          "| %,d | %.0f ms | %.0f ms |%n",
          facts, bench.median(folder, false), bench.median(folder, true));
    }
    Files.delete(folder.resolve("facts.md"));
    Files.delete(folder.resolve("memory-meta.json"));
    Files.delete(folder);
  }

  private void fill(Path folder, int count) throws IOException {
    StringBuilder facts = new StringBuilder();
    StringJoiner meta = new StringJoiner(",", "{\"facts\": {", "}}");
    for (int i = 0; i < count; i++) {
      String topic = words(2) + " " + i;
      String evidence = words(5);
      facts.append("## %s\n%s\n\n> 证据: %s\n\n".formatted(topic, words(23), evidence));
      meta.add(
          "\"%s\": {\"evidence\": \"%s\", \"archived\": false, \"updatedAt\": \"%s\"}"
              .formatted(topic, evidence, "2026-01-01T10:00:00.123Z"));
    }
    Files.writeString(folder.resolve("facts.md"), facts);
    Files.writeString(folder.resolve("memory-meta.json"), meta.toString());
  }

  private double median(Path folder, boolean first) throws IOException {
    Context context = Context.builder(folder, folder).setting("memory_dir", folder).build();
    double[] times = new double[WARM_UP + SEARCHES];
    FileMemoryStoreProvider provider = new FileMemoryStoreProvider();
    for (int i = 0; i < times.length; i++) {
      MemoryQuery query = MemoryQuery.of(words(5));
      long start = System.nanoTime();
      try (MemoryStore store = (first ? new FileMemoryStoreProvider() : provider).create(context)) {
        if (store.search(query).isEmpty()) {
          throw new AssertionError("nothing found for " + query.text());
        }
      }
      times[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(times, WARM_UP, times.length);
    return times[WARM_UP + SEARCHES / 2];
  }

  /** Draws from 5,000 words by Zipf's law. One in ten is Chinese. */
  private String words(int count) {
    return IntStream.range(0, count)
        .map(i -> (int) Math.pow(5_000, random.nextDouble()))
        .mapToObj(
            rank ->
                rank % 10 == 0
                    ? Character.toString(0x4E00 + rank) + Character.toString(0x6E00 + rank)
                    : "re" + Integer.toString(rank, 36) + (rank % 3 == 0 ? "ing" : "s"))
        .collect(Collectors.joining(" "));
  }
}
