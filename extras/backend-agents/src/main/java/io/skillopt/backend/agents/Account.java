package io.skillopt.backend.agents;

import io.skillopt.api.Context;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Where one CLI finds its endpoint and its credential, apart from the login files in the home. It
 * is read from the CLI's config, without starting the program.
 *
 * @param variables whether the CLI reads a variable of this name for either
 * @param config the part of its config that a replay keeps, which may name further variables
 * @param keyVariables for a key given alone, the variable that takes it and then those that would
 *     compete with it; empty if the CLI has no single one
 * @param keychain whether its login is in the system's keychain
 */
record Account(
    Predicate<String> variables,
    String config,
    Function<String, List<String>> keyVariables,
    boolean keychain) {

  /** A CLI that knows many providers picks one by whichever of these it finds. */
  static final Predicate<String> ANY_PROVIDER =
      named(".*_API_KEY|HF_TOKEN|(ANTHROPIC|OPENAI|AZURE|AWS|GOOGLE|VERTEX|CLOUDFLARE)_.*");

  static Predicate<String> named(String regex) {
    return Pattern.compile(regex).asMatchPredicate();
  }

  static boolean hasMacKeychain(Context context) {
    return Files.isDirectory(context.home().resolve("Library/Keychains"));
  }
}
