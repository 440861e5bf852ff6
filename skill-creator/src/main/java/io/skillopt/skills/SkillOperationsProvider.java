package io.skillopt.skills;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import io.skillopt.api.operation.Parameter;
import java.util.List;

/** The four operations of the skill creator. */
@AutoService(OperationProvider.class)
public final class SkillOperationsProvider implements OperationProvider {
  @Override
  public String name() {
    return "skill-creator";
  }

  @Override
  public String description() {
    return "Creates, validates, packages and tunes skills";
  }

  @Override
  public List<Operation> create(Context context) {
    return List.of(draft(context), validate(context), pack(context), improve(context));
  }

  private static Parameter path() {
    return Parameter.text("path", "Skill folder").required().positional();
  }

  private static Parameter host(String description) {
    return Parameter.text("host", description, "dsh", "spec", "claude", "codex");
  }

  private static Operation draft(Context context) {
    return Operation.builder(
            "skill_new",
            Operation.STAGES,
            "Drafts a skill. Show the user, then repeat with answers and confirm.")
        .parameter(Parameter.text("goal", "The workflow").positional())
        .parameter(Parameter.text("document", "File to use"))
        .parameter(Parameter.flag("fromSession", "Use latest session"))
        .parameter(Parameter.text("session", "Session id"))
        .parameter(Parameter.list("answers", "Each 'id: text'").flagNamed("answer"))
        .parameter(Parameter.text("name", "kebab-case"))
        .parameter(Parameter.flag("confirm", "Write it"))
        .parameter(Parameter.text("outputDir", "Skills folder"))
        .example(
            "skillopt skill new \"Cut a release: run the tests, tag the commit, push the tag\"")
        .example("skillopt skill new --document docs/rotation.md --confirm")
        .example("skillopt skill new --from-session --answer \"trigger: every Friday\"")
        .build(arguments -> new NewSkill(context).run(arguments));
  }

  private static Operation validate(Context context) {
    return Operation.builder("skill_validate", Operation.READS, "Checks a skill.")
        .parameter(path())
        .parameter(Parameter.list("morePaths", "More skills to check").positional().operatorOnly())
        .parameter(host("Enforce its rules"))
        .parameter(
            Parameter.flag("fix", "Mend a BOM, an unquoted colon or a space after ---")
                .operatorOnly())
        .example("skillopt skill validate .agents/skills/* --host codex")
        .build(arguments -> new ValidateSkills(context).run(arguments));
  }

  private static Operation pack(Context context) {
    return Operation.builder("skill_package", Operation.STAGES, "Zips a skill as NAME.skill.")
        .parameter(path())
        .parameter(Parameter.text("outDir", "Destination"))
        .example("skillopt skill package .agents/skills/cut-release --out-dir dist")
        .build(arguments -> new PackageSkill(context).run(arguments));
  }

  private static Operation improve(Context context) {
    return Operation.builder(
            "skill_improve_description",
            Operation.CHANGES,
            "Proposes a description that triggers better.")
        .parameter(path())
        .parameter(Parameter.list("usage", "Requests that should load it").required())
        .parameter(Parameter.list("nearMisses", "Ones that should not").flagNamed("near-miss"))
        .parameter(host("Whose length limit"))
        .parameter(Parameter.flag("commit", "Write it"))
        .example(
            "skillopt skill improve-description .agents/skills/cut-release --usage \"ship a hotfix\"")
        .build(arguments -> new ImproveDescription(context).run(arguments));
  }
}
