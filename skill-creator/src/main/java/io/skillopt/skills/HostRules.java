package io.skillopt.skills;

import io.skillopt.skills.SkillMetadata.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds where each host would drop a skill or cut what its model sees. */
final class HostRules {
  static final int MAX_NAME = 64;

  private static final Set<String> SPEC_KEYS =
      Set.of("name", "description", "license", "compatibility", "metadata", "allowed-tools");
  private static final Map<String, String> DSH_RENAMED =
      Map.of(
          "userInvocable", "user-invocable",
          "modelInvocable", "disable-model-invocation",
          "disableModelInvocation", "disable-model-invocation");
  private static final Set<String> DSH_SWITCH =
      Set.of("true", "false", "1", "0", "yes", "no", "on", "off");
  private static final Pattern TAB_AFTER_KEY = Pattern.compile("^ *[\\w-]+: *\\t");

  private final SkillFile file;
  private final SkillMetadata front;
  private final String name;
  private final String description;
  private final List<Finding> findings = new ArrayList<>();

  private HostRules(SkillFile file, SkillMetadata front) {
    this.file = file;
    this.front = front;
    name = front.string("name");
    description = front.string("description").strip();
  }

  static List<Finding> check(SkillFile file, SkillMetadata front) {
    HostRules rules = new HostRules(file, front);
    rules.everyHost();
    rules.dsh();
    rules.specFields();
    rules.specSyntax();
    rules.claudeAndCodex();
    return rules.findings;
  }

  private void everyHost() {
    if (file.text().startsWith(SkillFile.BOM)) {
      String message = "a byte order mark before --- hides the frontmatter; --fix removes it";
      drop("bom", SkillHost.DSH, 1, message);
      drop("bom", SkillHost.SPEC, 1, message);
    }
    front
        .field("description")
        .filter(
            field -> field.rest().strip().startsWith("#") && !field.source().matches("(?s)[\"'].*"))
        .ifPresent(
            field ->
                findings.add(
                    Finding.general(
                        "comment_cuts_value",
                        field.line(),
                        "' #' starts a comment, so the description ends there; quote it")));
    if (!file.hasOwnFolder()) {
      for (SkillHost host : List.of(SkillHost.SPEC, SkillHost.CLAUDE, SkillHost.CODEX)) {
        drop(
            "file_name",
            host,
            1,
            "only a file called SKILL.md in the skill's own folder is loaded");
      }
    }
  }

  private void dsh() {
    for (Field field : front.fields()) {
      String key = field.key();
      if (DSH_RENAMED.containsKey(key)) {
        drop(
            "renamed_key",
            SkillHost.DSH,
            field.line(),
            key + " drops the skill; use " + DSH_RENAMED.get(key));
      }
      String value = field.text().orElse(field.source()).toLowerCase(Locale.ROOT);
      if (DSH_RENAMED.containsValue(key) && !DSH_SWITCH.contains(value)) {
        drop(
            "not_a_switch",
            SkillHost.DSH,
            field.line(),
            key + " must be true or false, or the skill is dropped");
      }
    }
    cut(SkillHost.DSH, description, "the description");
  }

  private void specFields() {
    limitName(SkillHost.SPEC);
    String folder = SkillPaths.name(file.folder());
    if (file.hasOwnFolder() && !name.isBlank() && !name.equals(folder)) {
      drop(
          "name_differs_from_folder",
          SkillHost.SPEC,
          front.lineOf("name"),
          "the name must equal the folder's, '" + folder + "'");
    }
    limit("description", 1024);
    limit("compatibility", 500);
    for (Field field : front.fields()) {
      if (!SPEC_KEYS.contains(field.key())) {
        drop(
            "unknown_key",
            SkillHost.SPEC,
            field.line(),
            "'"
                + field.key()
                + "' is not a key of the spec, and skills-ref and uploads to Claude refuse it; move it under metadata");
      }
    }
  }

  private void limitName(SkillHost host) {
    if (name.length() > MAX_NAME) {
      drop("name_too_long", host, front.lineOf("name"), "the name is longer than 64 characters");
    }
  }

  private void limit(String key, int max) {
    long length = front.string(key).codePoints().count();
    if (length > max) {
      drop(
          key + "_too_long",
          SkillHost.SPEC,
          front.lineOf(key),
          key + " has " + length + " characters; at most " + max + " are allowed");
    }
  }

  private void specSyntax() {
    front
        .extendedSyntax()
        .forEach(
            (line, what) ->
                drop(
                    "strict_yaml",
                    SkillHost.SPEC,
                    line,
                    "skills-ref refuses " + what + "; write a plain value or one '- item' a line"));
    List<String> lines = front.yaml().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (TAB_AFTER_KEY.matcher(lines.get(i)).find()) {
        drop("tab", SkillHost.SPEC, i + 2, "skills-ref refuses a tab after the colon; use a space");
      }
    }
    for (Field field : front.fields()) {
      if (field.source().contains("---")) {
        findings.add(
            new Finding(
                "fence_in_value",
                SkillHost.SPEC,
                field.source().matches("(?s)[\"'].*"),
                field.line(),
                "skills-ref ends the frontmatter at the --- inside this value"));
      }
    }
  }

  private void claudeAndCodex() {
    cut(
        SkillHost.CLAUDE,
        description + " " + front.string("when_to_use"),
        "the description with when_to_use");
    if (description.contains("<") || description.contains(">")) {
      note(
          "angle_brackets",
          SkillHost.CLAUDE,
          "description",
          "Anthropic's packager refuses < and > in a description");
    }
    if (name.contains("claude") || name.contains("anthropic")) {
      note(
          "reserved_name",
          SkillHost.CLAUDE,
          "name",
          "an upload is refused if the name holds 'claude' or 'anthropic'");
    }
    if (front
        .field("name")
        .filter(field -> field.source().matches("yes|no|on|off|\\d{4}-\\d\\d-\\d\\d"))
        .isPresent()) {
      note(
          "yaml_1_1_name",
          SkillHost.CLAUDE,
          "name",
          "Anthropic's packager does not read this name as a string; quote it");
    }
    limitName(SkillHost.CODEX);
    cut(SkillHost.CODEX, description, "the description");
  }

  private void cut(SkillHost host, String text, String what) {
    if (host.cuts(text)) {
      note(
          "description_cut",
          host,
          "description",
          what
              + " has "
              + Texts.oneLine(text).length()
              + " characters and the model sees "
              + host.shownChars
              + "; put what matters first");
    }
  }

  private void note(String code, SkillHost host, String key, String message) {
    findings.add(new Finding(code, host, false, front.lineOf(key), message));
  }

  private void drop(String code, SkillHost host, int line, String message) {
    findings.add(new Finding(code, host, true, line, message));
  }
}
