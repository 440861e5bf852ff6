package io.skillopt.skills;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checks of one skill, which decide its verdict, and the findings, which only warn. */
final class Validation {
  /** One rule. A rule that could not be checked has not passed. */
  record Check(String id, boolean passed, int line, String message) {}

  private static final List<String> RULES =
      List.of("file", "frontmatter", "name", "name_format", "description", "body");
  private static final String NOT_CHECKED = "not checked";

  private final Path path;
  private final Redactor redactor;
  private final List<Check> checks = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable SkillFile file;
  private @Nullable SkillMetadata front;

  private Validation(Path path, Redactor redactor) {
    this.path = path;
    this.redactor = redactor;
  }

  static Validation of(Path path, Redactor redactor) {
    Validation validation = new Validation(path, redactor);
    try {
      validation.check(SkillFile.read(path));
    } catch (MalformedSkillException e) {
      validation.add(false, e.line(), e.reason());
      while (validation.checks.size() < RULES.size()) {
        validation.add(false, 0, NOT_CHECKED);
      }
    }
    return validation;
  }

  /** Returns whether a name is lower-case letters and digits, in groups joined by one hyphen. */
  static boolean isKebabCase(String name) {
    return Arrays.stream(name.split("-", -1)).allMatch(group -> group.matches("[a-z0-9]+"));
  }

  private void check(SkillFile read) throws MalformedSkillException {
    file = read;
    add(true, 0, SkillPaths.name(path) + " exists and is readable");
    for (int line : ContentRules.secretLines(read.text(), redactor)) {
      findings.add(
          Finding.general(
              "secret", line, "this looks like a secret; name an environment variable instead"));
    }
    SkillMetadata parsed = SkillMetadata.parse(read.text());
    front = parsed;
    add(true, 1, "the frontmatter is a YAML mapping");
    if (requireString(parsed, "name")) {
      boolean kebab = isKebabCase(parsed.string("name"));
      add(
          kebab,
          parsed.lineOf("name"),
          kebab
              ? "name is kebab-case"
              : "name must be lower-case letters and digits joined by single hyphens, such as my-skill");
    } else {
      add(false, 0, NOT_CHECKED);
    }
    requireString(parsed, "description");
    boolean hasBody = !Texts.oneLine(parsed.body()).isEmpty();
    add(
        hasBody,
        parsed.bodyLine(),
        hasBody
            ? "the body is not empty"
            : "the body is empty; write the instructions after the second ---");
    findings.addAll(HostRules.check(read, parsed));
    findings.addAll(ContentRules.links(read, parsed));
    findings.sort(Comparator.comparingInt(Finding::line));
  }

  private boolean requireString(SkillMetadata parsed, String key) {
    Optional<SkillMetadata.Field> field = parsed.field(key);
    boolean passed = !Texts.oneLine(parsed.string(key)).isEmpty();
    String state;
    if (passed) {
      state = "is a non-empty string";
    } else if (field.isEmpty()) {
      state = "is missing; add a '" + key + ":' line";
    } else if (field.get().text().isPresent() || field.get().source().isEmpty()) {
      state = "is empty";
    } else {
      state = "is not a string to YAML; put it in quotes";
    }
    add(passed, parsed.lineOf(key), key + " " + state);
    return passed;
  }

  private void add(boolean passed, int line, String message) {
    checks.add(new Check(RULES.get(checks.size()), passed, line, message));
  }

  /** Adds the check that this host would load the skill. */
  void bind(SkillHost host) {
    List<Finding> drops =
        findings.stream().filter(each -> each.drops() && each.host() == host).toList();
    if (front == null) {
      checks.add(new Check("host", false, 0, NOT_CHECKED));
    } else if (drops.isEmpty()) {
      checks.add(new Check("host", true, 0, "nothing here makes " + host.title + " drop it"));
    }
    drops.forEach(
        drop ->
            checks.add(new Check("host", false, drop.line(), host.title + ": " + drop.message())));
    findings.removeAll(drops);
  }

  boolean isValid() {
    return checks.stream().allMatch(Check::passed);
  }

  /** Returns this validation if the skill is valid, and otherwise fails with the reasons. */
  Validation orRefuse() {
    if (!isValid()) {
      String reasons =
          checks.stream()
              .filter(Validation::failed)
              .map(Validation::located)
              .collect(Collectors.joining("; "));
      throw SkilloptException.failed(
          "invalid_skill", safe(path + " is not a valid skill: " + reasons));
    }
    return this;
  }

  SkillFile file() {
    return Objects.requireNonNull(file);
  }

  SkillMetadata front() {
    return Objects.requireNonNull(front);
  }

  List<String> warnings() {
    return findings.stream().map(finding -> safe(finding.text())).toList();
  }

  String summary() {
    long passed = checks.stream().filter(Check::passed).count();
    return (isValid() ? "valid" : "invalid")
        + ": "
        + passed
        + " of "
        + checks.size()
        + " checks passed, "
        + Texts.count(findings.size(), "warning");
  }

  Map<String, Object> data() {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("path", path.toString());
    data.put("valid", isValid());
    data.put("summary", summary());
    data.put("name", front == null ? "" : safe(front.string("name")));
    data.put("checks", checks.stream().map(this::data).toList());
    data.put(
        "warnings",
        findings.stream().map(finding -> finding.data(safe(finding.message()))).toList());
    return data;
  }

  private Map<String, @Nullable Object> data(Check check) {
    String message = safe(check.message());
    return Json.object(
        "id", check.id(), "passed", check.passed(), "line", check.line(), "message", message);
  }

  /** Returns the report for a person, with or without the checks that passed. */
  String text(boolean everyCheck) {
    List<String> lines = new ArrayList<>(List.of(path + ": " + summary()));
    for (Check check : checks) {
      if (failed(check)) {
        lines.add("  FAIL  " + safe(located(check)));
      } else if (everyCheck) {
        lines.add(
            check.passed()
                ? "  ok    " + check.message()
                : "  -     " + check.id() + " was " + NOT_CHECKED);
      }
    }
    warnings().forEach(warning -> lines.add("  warn  " + warning));
    return String.join("\n", lines);
  }

  private static boolean failed(Check check) {
    return !check.passed() && !check.message().equals(NOT_CHECKED);
  }

  private static String located(Check check) {
    return (check.line() > 0 ? "line " + check.line() + ": " : "") + check.message();
  }

  /** Messages quote keys and links from the file. */
  private String safe(String message) {
    return Texts.oneLine(redactor.redact(message).text());
  }
}
