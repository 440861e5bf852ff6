package io.skillopt.internal.schedule;

import io.skillopt.support.Hashes;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A project and its state folder have moved. This turns a job's old paths into the new ones. */
public final class Move {
  /** In a command or in prose, a path is the user's own text, and a new one could read as code. */
  private static final Pattern FREE_TEXT =
      Pattern.compile("(?i)[\\w-]*[_-](command|preferences)=?");

  private final JobFiles files;
  private final Map<String, String> replacements = new HashMap<>();
  private final Set<String> oldIds = new LinkedHashSet<>();

  /** The files are those of the new place. */
  public Move(JobFiles files, Path oldProject, Path oldStateFolder) {
    this.files = files;
    replacements.put(oldStateFolder.toString(), files.state().path().toString());
    alsoFrom(oldProject.toString());
  }

  /** Adds a path by which the project was scheduled, which may have been a link to it. */
  void alsoFrom(String project) {
    replacements.put(project, files.context().project().toString());
    replacements.put(Hashes.sha256(project), files.id());
    oldIds.add(Hashes.sha256(project));
  }

  Set<String> oldIds() {
    return oldIds;
  }

  /**
   * Replaces the old paths and marks where they start a value or an item of a list of paths.
   *
   * @param label the word before it, such as its flag or its variable
   */
  String apply(String label, String value) {
    if (FREE_TEXT.matcher(label).matches()) {
      return value;
    }
    String old =
        replacements.keySet().stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    return Pattern.compile("(?<![^=:;])(?:" + old + ")(?![^/\\\\:;])")
        .matcher(value)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(replacements.getOrDefault(found.group(), found.group())));
  }
}
