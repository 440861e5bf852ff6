package io.skillopt.internal.harvest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComplaintTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      /bin/bash: line 1: tool: command not found                          | PROGRAM tool
      zsh: command not found: tool                                        | PROGRAM tool
      sh: 1: tool: not found                                              | PROGRAM tool
      git: 'frob' is not a git command. See 'git --help'.                 | SUBCOMMAND frob
      make: *** No rule to make target 'test'.  Stop.                     | TARGET test
      ls: unrecognized option '--frob'                                    | FLAG --frob
      Unknown command-line option '--fast'.                               | FLAG --fast
      error: no bin target named `server`                                 | TARGET server
      error: package ID specification `core` did not match any packages   | TARGET core
      Cannot locate tasks that match ':app:x' as task 'x' not found in it | TARGET :app:x
      None of the selected packages has a "e2e" script                    | TARGET e2e
      bash: 脚本/prüfen.sh: No such file or directory                     | FILE 脚本/prüfen.sh
      accepts 1 arg(s), received 2                                        | ARGUMENTS
      ModuleNotFoundError: No module named 'yaml'                         | MODULE yaml
      gh: Not Found (HTTP 404)                                            | ROUTE
      (eval):1: no matches found: *.txt                                   | SHELL
      cat: a.txt: No such file or directory                               | FILE a.txt
      ls: cannot access 'a.txt': No such file or directory                | FILE a.txt
      File does not exist. Note: your current working directory is ..     | FILE
      Error: cannot read "a.js": not found                                | FILE
      Error: The path a.js does not exist. Please provide a valid path.   | FILE
      apply_patch verification failed: Failed to read file to update a.js: No such file or directory (os error 2) | FILE a.js
      Unknown skill: review                                               | SKILL review
      Error: skill "review" is unknown or no longer available             | SKILL review
      """)
  void anErrorOfTheCallItselfHasAKindAndWhatItNames(String line, String found) {
    assertThat(Complaint.in(line).map(it -> (it.kind() + " " + it.name()).strip())).contains(found);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FAILED test_cart.py::test_total - AssertionError: not equal",
        "curl: (22) The requested URL returned error: 503",
        "make: *** No rule to make target 'a.o', needed by 'all'.  Stop.",
        "Error: Cannot find module './cart'",
        "String to replace not found in file."
      })
  void aRedTestOrAnOutageIsNone(String line) {
    assertThat(Complaint.in(line)).isEmpty();
  }
}
