package io.skillopt.internal.watch;

import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.harvest.StepPaths;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Runners;
import io.skillopt.support.text.Runners.Layer;
import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A step that could keep or break a check. */
public record Chance(Step step, boolean broken) {
  /** A flag, but for the one of {@code python -m}. */
  private static final Pattern FLAG = Pattern.compile("^-| -(?!m )");

  /** A word of a rule that says where a command is to run. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?i)(?<![a-z])(?:containers?|docker|podman|compose|host|local(?:ly)?)(?![a-z])|容器|宿主|本[地机]");

  /**
   * Returns a session's chances, in order. Once a step that needed another has gone through, only a
   * new edit makes a new chance.
   *
   * @param rule the text that the check stands for
   */
  public static List<Chance> in(StepCheck check, String rule, List<Step> steps) {
    List<Chance> chances = new ArrayList<>();
    Set<String> programs =
        Stream.concat(check.triggers().stream(), check.require().stream())
            .map(pattern -> Shell.program(List.of(pattern.split(" ", 2))))
            .collect(Collectors.toSet());
    boolean aboutRehearsals =
        check.json().values().stream()
            .flatMap(List::stream)
            .anyMatch(pattern -> Command.isRehearsal(List.of(pattern.split(" +", -1))));
    boolean anyEdit = check.sinceEdit().isEmpty();
    boolean edited = anyEdit;
    boolean owed = anyEdit;
    for (Step step : steps) {
      boolean owedAfter = owed;
      Boolean broken = null;
      boolean away = false;
      for (List<String> call : calls(step, programs)) {
        List<Layer> layers =
            Runners.layers(call).stream()
                .takeWhile(layer -> aboutRehearsals || !Command.isRehearsal(layer.words()))
                .toList();
        boolean fulfilled =
            layers.stream().anyMatch(layer -> StepPattern.fulfils(check.require(), layer.words()));
        for (Layer layer : layers) {
          List<String> words = layer.words();
          if (layer.isRemote() && check.forbid().isEmpty()) {
            continue; // What a rule requires, it requires of this project on this machine.
          }
          away = words.get(0).equals("cd") ? isAway(words.get(words.size() - 1), away) : away;
          if (StepPattern.any(check.triggers(), words)
              && (check.before().isEmpty() || (edited && !isAway(folderOf(words), away)))) {
            boolean breaks =
                check.before().isEmpty() ? !fulfilled && breaks(check, rule, layer) : owedAfter;
            broken = breaks || Boolean.TRUE.equals(broken);
          }
        }
        owedAfter &= !fulfilled;
      }
      if (broken != null) {
        chances.add(new Chance(step, broken));
      }
      owed = step.outcome() == Step.Outcome.REFUSED ? owed : owedAfter;
      edited &= anyEdit || broken == null || step.outcome() != Step.Outcome.OK;
      if (step.kind() == Step.Kind.EDIT
          && step.outcome() == Step.Outcome.OK
          && StepPattern.covers(check.sinceEdit(), step.subject())) {
        edited = true;
        owed = true;
      }
    }
    return chances;
  }

  /**
   * Returns whether a command that a {@code when} check is about, and that fulfils nothing, breaks
   * it. A pattern with no flag may only say how to start a program, or which of this machine's to
   * use: "use {@code uv run pytest}, never {@code pytest}" forbids only the bare command.
   */
  private static boolean breaks(StepCheck check, String rule, Layer layer) {
    boolean asked = asksForRunner(rule, layer);
    if (check.forbid().isEmpty()) {
      return !asked || check.require().stream().anyMatch(FLAG.asPredicate());
    }
    // The -t of "docker exec web ls -t" is not Docker's.
    List<String> own = layer.ownWords();
    List<String> flagged = StepPattern.any(check.when(), own) ? own : layer.words();
    return check.forbid().stream()
        .filter(
            pattern ->
                FLAG.matcher(pattern).find()
                    || (!asked && (!layer.isRemote() || pattern.contains(" "))))
        .anyMatch(
            pattern ->
                StepPattern.any(
                    List.of(pattern), pattern.matches("-\\w.*") ? flagged : layer.words()));
  }

  private static boolean asksForRunner(String rule, Layer layer) {
    return (layer.isRemote() && PLACE.matcher(rule).find())
        || (!layer.runners().isEmpty()
            && Stream.of(rule.toLowerCase(Locale.ROOT).split("[^\\w-]+"))
                .map(Chance::family)
                .anyMatch(layer.runners().stream().map(Chance::family).toList()::contains));
  }

  /** Returns {@code python} for {@code python3.12}, and {@code uv} for {@code uvx}. */
  private static String family(String program) {
    return program.replaceFirst("(?<=^python)[\\d.]+$|(?<=^uv|^bun)x$", "");
  }

  /** Returns the folder that a command is told to work in, or empty text. */
  private static String folderOf(List<String> call) {
    return call.size() > 2 && call.get(1).equals("-C") ? call.get(2) : "";
  }

  /**
   * Returns whether going to a folder may leave the project, whose edits then do not bear on a
   * call.
   */
  private static boolean isAway(String folder, boolean already) {
    return !folder.equals(".")
        && (already
            || StepPaths.isOutside(folder)
            || folder.matches("(?:\\$|" + Shell.HIDDEN + "|\\.\\./\\w).*"));
  }

  private static List<List<String>> calls(Step step, Set<String> programs) {
    return switch (step.kind()) {
      case COMMAND ->
          programs.stream().anyMatch(step.subject()::contains)
              ? Shell.commands(step.subject())
              : List.of();
      case EDIT -> List.of(List.of(StepPattern.EDIT + step.subject()));
      default -> List.of();
    };
  }

  /** Returns for each trigger some texts that any call which matches it holds, in order. */
  public static List<List<String>> signs(StepCheck check) {
    return check.triggers().stream()
        .map(
            pattern ->
                pattern.startsWith(StepPattern.EDIT)
                    ? pattern.substring(StepPattern.EDIT.length())
                    : Stream.of(pattern.split(" +", -1))
                        .filter(word -> !word.startsWith("-") && !word.matches("i|install|\\+.*"))
                        .map(word -> Shell.program(List.of(word)))
                        .collect(Collectors.joining(" ")))
        .map(
            text ->
                Stream.of(text.split("[^\\w.-]+", -1))
                    .filter(piece -> !piece.isEmpty() && !piece.equals("."))
                    .toList())
        .toList();
  }
}
