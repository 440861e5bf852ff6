package io.skillopt.support.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
  static Stream<Arguments> lines() {
    return Stream.of(
        arguments("a && b || c; d | e & f\ng", "a; b; c; d; e; f; g"),
        arguments("git -C 'my dir' commit -m \"a; b\"", "git -C 'my dir' commit -m 'a; b'"),
        arguments("a b\\ c \"d\\\"e\\n\" $'f\\'g' ''", "a 'b c' 'd\"e\\n' 'f\\'\\''g' ''"),
        arguments("a \\\n  -b # c; d\ne#f", "a -b; e#f"),
        arguments("a 2>&1 >out <in &>all >>log <<<text 1", "a 1"),
        arguments("A=1 B='x y' env -u C sudo -u root timeout 5 a D=2", "a D=2"),
        arguments("export A=1; list=(one two); declare b=c; d", "d"),
        arguments("if a; then b; else c; fi; for x in y z; do d $x; done", "a; b; c; d $x"),
        arguments("(cd web && a) ; { b; }", "cd web; a; b"),
        arguments("a \"x$(b | c)\" `d` '$(e)'", "b; c; d; a x… … '$(e)'"),
        arguments("/bin/bash -lc 'a && sh -c \"b c\"'", "a; b c"),
        arguments("a <<'END' | b\nc; 'd\nEND\ne", "a; b; e"),
        arguments("a <<ONE <<TWO\nTWO\nONE\nb\nTWO\nc", "a; c"),
        arguments("a <<END\n\tEND\nb\nEND \nc\nEND\nd", "a; d"),
        arguments("a <<-END\n\tb\n\tEND\nc", "a; c"),
        arguments("a <<END\r\nb\r\nEND\r\nc\r\n", "a; c"),
        arguments("a -m \"$(cat <<'END'\nb) \"c\nEND\n)\" && d", "cat; a -m …; d"),
        arguments("a <<END\nb", "a"),
        arguments("a <<END\nb \\\nEND\nc\nEND\nd", "a; d"),
        arguments("a <<'END'\nb \\\nEND\nc", "a; c"),
        arguments("a <<END\nb \\\\\nEND\nc", "a; c"),
        arguments("x=$((1<<3))\na\n(( y = (1<<2) ))\nb; ((c) && d)", "a; b; c; d"),
        arguments("bash -e -c a; sh -euo pipefail -c 'b c'; eval \"d e\" f", "a; b c; d e f"),
        arguments(
            "command a; command -v b; xargs -n 1 -I{} c; /bin/env -C web d",
            "a; command -v b; c; d"),
        arguments("timeout -s KILL 5 a; sudo -E -u bob nice -n 5 b", "a; b"),
        arguments(
            "bash <<END\na\nEND\nsh x.sh <<END\nb\nEND\nsh <<<'c d'", "bash; a; sh x.sh; c d"),
        arguments("case $x in\n a|b) c;;\n (d) e;& # f\n 'g') h;;& *) ;;\nesac; i", "c; e; h; i"),
        arguments("a $(case x in b) case y in c) d;; esac;; e) f; esac) g", "d; f; a … g"),
        arguments("ls !(a) x@(b|c).js; !(d); if(e); then f; fi", "ls !… x@….js; d; e; f"),
        arguments("[[ $x =~ ^(a|b)$ && ( c < d || e ) ]] && f", "[[ $x =~ ^…$ ]]; f"),
        arguments("a ${x//;b/} \"${y:-\"c d\"}\" '${'; e", "a '${x//;b/}' '${y:-c d}' '${'; e"),
        arguments("a; b() { c; }; d () { e; }; f=(); g", "a; c; e; g"),
        arguments("ssh box 'a b && c'; uv run sh -c d", "ssh box a b; ssh box c; uv run d"),
        arguments("docker run bot 'a b; c'; npx 'd e'", "docker run bot 'a b; c'; npx 'd e'"),
        arguments("npx -c 'a b && c' -p d", "npx -p d -c a b; npx -p d -c c"),
        arguments("npm exec --call='a; b'", "npm exec --call a; npm exec --call b"),
        arguments("npx a -c 'b c'; npm install -c 'd e'", "npx a -c 'b c'; npm install -c 'd e'"),
        arguments("pnpm -c exec 'a | b'", "pnpm -c exec a; pnpm -c exec b"),
        arguments("su -c 'a b' ann; flock f -c 'c d'", "su ann -c a b; flock f -c c d"),
        arguments("uv run eval --ask 'a b'", "uv run eval --ask 'a b'"),
        arguments("a 'b; c", "a 'b; c'"),
        arguments(" \n;", ""));
  }

  @ParameterizedTest
  @MethodSource("lines")
  void findsTheCommands(String line, String commands) {
    assertThat(joined(Shell.commands(line))).isEqualTo(commands);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '%',
      value = {
        "a && b 2>&1 >/dev/null && c~ a && b && c~ a, b, c",
        "a; b || c && d~ a; b || c && d~ d",
        "a | b~ a | b~",
        "a &~ a &~",
        "(cd web && a;) && b~ (cd web && a) && b~ b",
        "a && b $(c)~ a && (c) && b …~ a, b …",
        "a || b $(c)~ a || c && (b …)~",
        "X=1 a && sudo b && c <in && d >out~ (a && b && c && d)~",
        "a && export X=1; b~ a; (b)~",
        "if a; then b; c; fi~ (a; b; c)~",
        "sh -c 'a && b'~ a && b~ a, b",
        "a || sh -c 'b; c'~ a || b; (c)~"
      })
  void aLineIsWrittenSoThatWhatItsSuccessProvesStaysTheSame(
      String line, String written, String proven) {
    assertThat(Command.write(Shell.parse(line), Shell::line)).isEqualTo(written);
    for (String text : List.of(line, written)) {
      assertThat(
              Command.proven(Shell.parse(text)).stream()
                  .map(each -> Shell.line(each.words()))
                  .collect(Collectors.joining(", ")))
          .isEqualTo(Objects.requireNonNullElse(proven, ""));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "npx -y eslint@9 --fix, eslint --fix",
    "pnpm --filter web exec env CI=1 vitest, vitest",
    "docker run --rm -v a:b img uv run -p 3.12 a, uv run -p 3.12 a; a",
    "fd -e js -x rm, rm",
    "pnpm -w exec a, a",
    "npm exec -w web a, a",
    "uv run --no-extra a -P b --index-url c d, d",
    "uvx -c a --index-url b c, c",
    "docker run --restart always --ulimit a=1 -h b img c, c",
    "kubectl --as ann exec web -- a, a",
    "flock -s lock a, a",
    "ssh -e none -m hmac box a, a",
    "micromamba run -e A -r root a, a",
    "npx -c 'eslint --fix', eslint --fix",
    "npm x --package a --call 'b -c d', b -c d",
    "docker exec web npx -c 'a b', npx -c a b; a b",
    "npx --registry a b, b",
    "su -c 'a b', a b",
    "su ann, ''",
    "pipx run -e --spec . a, a",
    "pixi run --environment test a, a",
    "hatch --env test run a, a",
    "uvx --python-platform linux --link-mode copy a, a",
    "pnpm --reporter silent dlx a, a",
    "docker run --cpuset-cpus 0 --health-cmd b img a, a",
    "docker compose --progress plain run web a, a",
    "podman run --pod web img a, a",
    "kubectl -v 6 exec web -- a, a",
    "xvfb-run -a -s '-screen 0 640x480x8' a, a",
    "caffeinate -t 60 a, a",
    "parallel -n 1 a, a",
    "docker exec web, ''",
    "docker logs web a, ''",
    "find . -exec, ''"
  })
  void findsWhatARunnerRuns(String line, String inner) {
    List<List<String>> layers =
        Runners.layers(Shell.commands(line).get(0)).stream().map(Runners.Layer::words).toList();
    assertThat(joined(layers.subList(1, layers.size()))).isEqualTo(inner);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                " ",
                "\n",
                "\t",
                "'",
                "\"",
                "\\",
                "`",
                "$(",
                "$'",
                "(",
                ")",
                "<<",
                "<<-",
                "<",
                "2>",
                "&",
                ";",
                "|",
                "#",
                "=",
                "a",
                "END",
                "sh -c ",
                "env ",
                "${",
                "}",
                "!",
                "case a in ",
                ";;",
                "\0",
                "\u2003"),
            Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "1", tries = 3000)
  void anyTextGivesCommandsThatAreNoLongerThanItAndReadBackTheSame(@ForAll("texts") String text) {
    List<List<String>> commands = Shell.commands(text);

    assertThat(commands).noneMatch(List::isEmpty);
    assertThat(commands.stream().flatMap(List::stream).mapToInt(String::length).sum())
        .isLessThanOrEqualTo(text.length());
    assertThat(Shell.commands(joined(commands))).isEqualTo(commands);
  }

  /** At this size, a parser that went back over its input or nested with it would not finish. */
  @Property(seed = "2", tries = 25)
  void aTextThatRepeatsItselfIsReadInOnePass(@ForAll("texts") String text) {
    String repeated = text.repeat(500_000 / (text.length() + 1));

    assertThat(Shell.commands("first\n" + repeated).get(0)).containsExactly("first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "$(",
        "\"$(",
        "`",
        "<<a ",
        "<<-a\n\t",
        "a=(",
        "a(b)",
        "case a in ",
        "[[ (",
        "${",
        "((a) ",
        "eval ",
        "ssh a ",
        "npx -c ",
        "find -exec ",
        "sh <<a\n",
        "sh -c ",
        "env ",
        "\\\n"
      })
  void soIsOneThatOnlyOpens(String opening) {
    assertThat(Shell.commands("first\n" + opening.repeat(300_000)).get(0)).containsExactly("first");
  }

  @Property(seed = "3")
  void aQuotedTextIsOneWord(@ForAll("texts") String text) {
    assertThat(Shell.commands("a " + Shell.quote(text))).containsExactly(List.of("a", text));
  }

  private static String joined(List<List<String>> commands) {
    return commands.stream().map(Shell::line).collect(Collectors.joining("; "));
  }
}
