package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
      uv; run, tool run; -c -C -f -i -p -P -w --cache-dir --config-file --default-index \
      --directory --env-file --exclude-newer --extra --extra-index-url --find-links --from --group \
      --index --index-url --no-extra --no-group --only-group --package --project --python \
      --refresh-package --reinstall-package --resolution --upgrade-package --with --with-editable \
      --with-requirements
      poetry pdm pipenv hatch rye pipx pixi; run; -C -P -p -e --directory --project --spec --python
      conda mamba micromamba; run; -e -n -p -r --cwd --env --name --prefix --root-prefix
      npx pnpx bunx; ; -p -w --package --workspace
      npm; exec, x; -C -w --package --prefix --workspace
      pnpm yarn bun; exec, dlx, x; -C -F -p --cwd --dir --filter --package
      bundle rbenv pyenv asdf; exec; --gemfile
      direnv; exec _;
      rustup; run _;
      git; submodule foreach, bisect run; -C -c
      docker podman nerdctl docker-compose podman-compose; exec _, run _, container exec _, \
      container run _, compose exec _, compose run _; -a -c -e -f -h -H -l -m -p -u -v -w \
      --add-host --cap-add --cap-drop --context --cpus --device --dns --entrypoint --env \
      --env-file --expose --file --gpus --group-add --host --hostname --index --ipc --label --link \
      --log-driver --log-opt --memory --mount --name --net --network --pid --platform --profile \
      --project-directory --project-name --publish --pull --restart --runtime --security-opt \
      --shm-size --tmpfs --ulimit --user --volume --volumes-from --workdir
      kubectl oc; exec _; -c -n -s --as --cluster --container --context --kubeconfig --namespace \
      --pod-running-timeout --request-timeout --server --user
      ssh; _; -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w
      su; _; -g -G -s -w --group --shell
      flock; _; -E -w --conflict-exit-code --timeout
      watch; ; -n -q --equexit --interval
      ionice; ; -c -n --class --classdata
      taskset; _;
      parallel; ; -j --jobs
      caffeinate chronic cross-env xvfb-run; ;""";

  /** The runners whose command runs in a container or on another machine. */
  private static final Set<String> REMOTE =
      Set.copyOf(split("docker podman nerdctl docker-compose podman-compose kubectl oc ssh"));

  /** The runners that give a lone argument to a shell. To the others it may be any text. */
  private static final Set<String> TAKE_SCRIPTS =
      Set.of("ssh", "su", "flock", "watch", "parallel", "git");

  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final Set<String> FD_ACTIONS = Set.of("-x", "-X", "--exec", "--exec-batch");

  /** A runner is followed this far, which bounds the work for any line. */
  private static final int MOST_COMMANDS = 8;

  private static final Map<String, Runner> RUNNERS = runners();

  /**
   * A command that a line runs.
   *
   * @param runners the programs that lead to it, the outermost first
   */
  public record Layer(List<String> words, List<String> runners) {
    /** Returns whether it runs in a container or on another machine. */
    public boolean isRemote() {
      return runners.stream().anyMatch(REMOTE::contains);
    }

    /** Returns its words without those of the commands that it runs. */
    public List<String> ownWords() {
      List<String> own = new ArrayList<>(words);
      List<Span> spans = spans(words);
      for (int i = spans.size() - 1; i >= 0; i--) {
        own.subList(spans.get(i).from(), spans.get(i).to()).clear();
      }
      return own;
    }
  }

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
    runners.put(
        "uvx", new Runner(List.of(List.of()), Objects.requireNonNull(runners.get("uv")).valued()));
    return runners;
  }

  private static List<String> split(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" "));
  }

  /** Returns a command, then those that it runs, then those that they run. */
  public static List<Layer> layers(List<String> command) {
    List<Layer> layers = new ArrayList<>(List.of(new Layer(command, List.of())));
    for (int i = 0; i < Math.min(layers.size(), MOST_COMMANDS); i++) {
      List<String> outer = layers.get(i).words();
      List<String> runners = new ArrayList<>(layers.get(i).runners());
      runners.add(Shell.program(outer));
      for (Span span : spans(outer)) {
        List<String> inner =
            new ArrayList<>(Wrapping.unwrapped(outer.subList(span.from(), span.to())));
        if (!inner.isEmpty()) {
          inner.set(0, inner.get(0).replaceFirst("(?<=\\w)@[^/@]*$", "")); // As in eslint@9.
          layers.add(new Layer(inner, runners));
        }
      }
    }
    return layers;
  }

  /** Returns the shell text that a runner is given as its command, or empty text. */
  static String script(String runner, List<String> command) {
    if (command.size() == 1 && command.get(0).contains(" ") && TAKE_SCRIPTS.contains(runner)) {
      return command.get(0);
    }
    // After a runner, "eval" is a program of that name, and not the shell's.
    return command.get(0).equals("eval") ? "" : Wrapping.script(command).orElse("");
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
