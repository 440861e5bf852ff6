package io.skillopt.support.text;

import io.skillopt.support.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How one program is told to run a command: a row of {@code runners.txt}, which says more. */
record Runner(List<List<String>> leads, Set<String> traits, Set<String> valued) {
  private static final Runner NONE = new Runner(List.of(), Set.of(), Set.of());
  private static final Map<String, Runner> BY_PROGRAM = read();

  /** Returns a runner that runs nothing, for any other program. */
  static Runner of(String program) {
    return BY_PROGRAM.getOrDefault(program, NONE);
  }

  private static Map<String, Runner> read() {
    Map<String, Runner> runners = new HashMap<>();
    String table = Resources.text(Runner.class, "runners.txt").replaceAll("\\R +", " ");
    for (String row : table.lines().filter(line -> !line.startsWith("#")).toList()) {
      String[] columns = row.split(";", -1);
      Runner same = runners.get(columns[3].replace(" @", ""));
      Runner runner =
          new Runner(
              Stream.of(columns[1].split(",", -1)).map(Runner::split).toList(),
              Set.copyOf(split(columns[2])),
              same == null ? Set.copyOf(split(columns[3])) : same.valued);
      split(columns[0]).forEach(program -> runners.put(program, runner));
    }
    return runners;
  }

  private static List<String> split(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" "));
  }

  boolean isWrapper() {
    return traits.contains("wrapper");
  }

  /** Returns where the command starts, which is at the end if the runner is given none. */
  int commandStart(List<String> words) {
    int flag = scriptFlag(words);
    return flag > 0 ? flag + 1 : afterLead(words).orElse(words.size());
  }

  /** Returns the index of a flag such as the {@code -c} of {@code npx -c 'a b'}, or -1. */
  int scriptFlag(List<String> words) {
    int end = afterLead(words).orElse(0);
    for (int at = 1; at < end; at++) {
      if (words.get(at).startsWith("-") && traits.contains(words.get(at).split("=", 2)[0])) {
        return at;
      }
    }
    return -1;
  }

  private Optional<Integer> afterLead(List<String> words) {
    return leads.stream().map(lead -> after(lead, words)).filter(at -> at > 0).findFirst();
  }

  private int after(List<String> lead, List<String> words) {
    int at = Wrapping.afterFlags(words, 1, valued);
    for (String word : lead) {
      if (at >= words.size() || !(word.equals("_") || word.equals(words.get(at)))) {
        return -1;
      }
      at = Wrapping.afterFlags(words, at + 1, valued);
    }
    return Math.min(at, words.size());
  }
}
