package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the command that a program such as {@code uv run}, {@code docker exec} or {@code find} is
 * told to run. Unlike a wrapper such as {@code sudo}, a runner decides where or with what the
 * command runs, so it stays in the command's words.
 */
public final class Runners {
  /**
   * On each line: programs; the ways to lead up to a command, with {@code _} for any word; and the
   * flags after which a value stands.
   */
  private static final String TABLE =
      """
      uv; run, tool run; -p -w --python --with --with-editable --with-requirements --from --extra \
      --group --only-group --no-group --package --project --directory --env-file --index
      uvx; ; -p -w --python --with --from --index
      poetry pdm pipenv hatch rye pipx pixi; run; -C -P -p -e --directory --project --spec --python
      conda mamba micromamba; run; -n -p --name --prefix --cwd
      npx pnpx bunx; ; -p -w --package --workspace
      npm pnpm yarn bun; exec, dlx, x; -C -F -p -w --dir --cwd --filter --package --prefix --workspace
      bundle rbenv pyenv asdf; exec; --gemfile
      direnv; exec _;
      rustup; run _;
      git; submodule foreach, bisect run; -C -c
      docker podman nerdctl docker-compose podman-compose; exec _, run _, container exec _, \
      container run _, compose exec _, compose run _; -e -f -H -l -m -p -u -v -w --add-host --cap-add \
      --context --cpus --device --entrypoint --env --env-file --file --gpus --hostname --index --label \
      --memory --mount --name --net --network --platform --profile --project-directory --project-name \
      --publish --pull --shm-size --tmpfs --user --volume --workdir
      kubectl oc; exec _; -c -n --container --context --kubeconfig --namespace
      ssh; _; -b -c -D -E -F -i -J -l -L -o -p -R -S
      su flock; _; -s -w --shell --timeout
      watch; ; -n --interval
      ionice; ; -c -n
      taskset; _;
      parallel; ; -j --jobs
      caffeinate chronic cross-env xvfb-run; ;""";

  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final Set<String> FD_ACTIONS = Set.of("-x", "-X", "--exec", "--exec-batch");

  /** A runner is followed this far, which bounds the work for any line. */
  private static final int MOST_COMMANDS = 8;

  private static final Map<String, Runner> RUNNERS = runners();

  /** The words of a command, among those of its runner. */
  record Span(int from, int to) {}

  private record Runner(List<List<String>> leads, Set<String> valued) {
    Optional<Span> command(List<String> words) {
      return leads.stream()
          .map(lead -> new Span(after(lead, words), words.size()))
          .filter(span -> span.from() < span.to())
          .findFirst();
    }

    private int after(List<String> lead, List<String> words) {
      int at = Wrapping.afterFlags(words, 1, valued);
      for (String word : lead) {
        if (at >= words.size() || !(word.equals("_") || word.equals(words.get(at)))) {
          return words.size();
        }
        at = Wrapping.afterFlags(words, at + 1, valued);
      }
      return at;
    }
  }

  private Runners() {}

  private static Map<String, Runner> runners() {
    Map<String, Runner> runners = new HashMap<>();
    for (String line : TABLE.lines().toList()) {
      String[] columns = line.split(";", -1);
      Runner runner =
          new Runner(
              Stream.of(columns[1].split(",")).map(Runners::split).toList(),
              Set.copyOf(split(columns[2])));
      split(columns[0]).forEach(program -> runners.put(program, runner));
    }
    return runners;
  }

  private static List<String> split(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" "));
  }

  /** Returns a command, then those that it runs, then those that they run. */
  public static List<List<String>> layers(List<String> command) {
    List<List<String>> layers = new ArrayList<>(List.of(command));
    for (int i = 0; i < Math.min(layers.size(), MOST_COMMANDS); i++) {
      List<String> outer = layers.get(i);
      for (Span span : spans(outer)) {
        List<String> inner =
            new ArrayList<>(Wrapping.unwrapped(outer.subList(span.from(), span.to())));
        if (!inner.isEmpty()) {
          inner.set(0, inner.get(0).replaceFirst("(?<=\\w)@[^/@]*$", "")); // As in eslint@9.
          layers.add(inner);
        }
      }
    }
    return layers;
  }

  /** Returns where the commands stand that these words run. */
  static List<Span> spans(List<String> words) {
    String program = Shell.program(words);
    if (program.equals("find") || program.equals("fd")) {
      return actions(words, program.equals("fd") ? FD_ACTIONS : FIND_ACTIONS);
    }
    if (program.startsWith("python") && words.size() > 2 && words.get(1).equals("-m")) {
      return List.of(new Span(2, words.size()));
    }
    Runner runner = RUNNERS.get(program);
    return runner == null ? List.of() : runner.command(words).stream().toList();
  }

  private static List<Span> actions(List<String> words, Set<String> flags) {
    List<Span> spans = new ArrayList<>();
    for (int at = 1; at < words.size(); at++) {
      if (flags.contains(words.get(at))) {
        int from = ++at;
        while (at < words.size() && !words.get(at).equals(";") && !words.get(at).equals("+")) {
          at++;
        }
        spans.add(new Span(from, at));
      }
    }
    return spans;
  }
}
