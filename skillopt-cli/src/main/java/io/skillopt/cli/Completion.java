package io.skillopt.cli;

import io.skillopt.api.Provider;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Registry;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the completion script for the commands that are installed. */
final class Completion {
  private static final String SCRIPT =
      """
      # Completion of skillopt for bash and zsh. Source this file.
      if [ -n "${ZSH_VERSION-}" ]; then autoload -U +X bashcompinit && bashcompinit; fi
      _skillopt() {
        local words
        case " ${COMP_WORDS[*]:1:$((COMP_CWORD - 1))} " in
      %s  esac
        case "${COMP_WORDS[COMP_CWORD - 1]}" in
          --source) words='%s' ;;
          --backend) words='%s' ;;
          --scope) words='invoked all' ;;
        esac
        case "$words:${COMP_WORDS[COMP_CWORD]}" in --*:[!-]* | --*:) return ;; esac
        COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
      }
      complete -o default -F _skillopt skillopt skillopt-sleep
      """;

  private Completion() {}

  static Result script(List<Operation> operations, Host host) {
    StringBuilder cases = new StringBuilder();
    Map<String, Set<String>> nextWords = new LinkedHashMap<>();
    for (Operation operation : operations) {
      List<String> command = operation.command();
      for (int i = 0; i < command.size(); i++) {
        nextWords
            .computeIfAbsent(words(command.subList(0, i)), key -> new LinkedHashSet<>())
            .add(command.get(i));
      }
      cases
          .append("    ' ")
          .append(words(command))
          .append(" '*) words='")
          .append(words(new Flags(operation, host).commonNames()))
          .append(" --help' ;;\n");
    }
    nextWords.forEach(
        (typed, next) ->
            cases
                .append("    ' ")
                .append(typed)
                .append(" ') words='")
                .append(words(next))
                .append("' ;;\n"));
    String script =
        SCRIPT.formatted(
            cases, "auto " + names(host.plugins().sources()), names(host.plugins().backends()));
    return Result.of(Map.of("script", script), script);
  }

  private static String names(Registry<?> registry) {
    return words(registry.providers().stream().map(Provider::name).toList());
  }

  /** Plugins choose their names, so only plain ones go into a script. */
  private static String words(Collection<String> words) {
    return words.stream().filter(word -> word.matches("[\\w.-]+")).collect(Collectors.joining(" "));
  }
}
