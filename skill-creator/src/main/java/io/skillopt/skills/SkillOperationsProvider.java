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
    return Parameter.text("path", "The skill's folder, or its SKILL.md").required().positional();
  }

  private static Parameter host(String description) {
    return Parameter.text("host", description, "dsh", "spec", "claude", "codex");
  }

  private static Operation draft(Context context) {
    return Operation.builder(
            "skill_new",
            Operation.STAGES,
            "Drafts a skill from a workflow description, a document or a session. Without confirm it writes nothing and returns the draft with its questions. Show both to the user, then call again with the same goal, their answers and confirm. It never overwrites a skill.")
        .parameter(
            Parameter.text(
                    "goal",
                    "The workflow in the user's words (English or Chinese), or what the document or session is for")
                .required()
                .positional())
        .parameter(
            Parameter.text("document", "A Markdown or text file that describes the workflow"))
        .parameter(
            Parameter.flag(
                "fromSession", "Take the steps and corrections from the current or latest session"))
        .parameter(Parameter.text("session", "The id of another recent session to take them from"))
        .parameter(
            Parameter.list("answers", "Answers to the draft's questions, each as 'id: text'")
                .flagNamed("answer"))
        .parameter(Parameter.text("name", "The skill's name, in kebab-case"))
        .parameter(Parameter.flag("confirm", "Write the skill"))
        .parameter(Parameter.text("outputDir", "The folder of skills; $DSH_HOME/skills by default"))
        .example(
            "skillopt skill new \"Cut a release: run the tests, tag the commit, push the tag\"")
        .example("skillopt skill new \"Rotate the keys\" --document docs/rotation.md --confirm")
        .example(
            "skillopt skill new \"Weekly report\" --from-session --answer \"trigger: every Friday\"")
        .build(arguments -> new NewSkill(context).run(arguments));
  }

  private static Operation validate(Context context) {
    return Operation.builder(
            "skill_validate",
            Operation.READS,
            "Checks that a skill is valid. It also warns, with line numbers, where DSH, the Agent Skills spec, Claude Code or Codex would drop or cut it, and of broken links and secrets.")
        .parameter(path())
        .parameter(Parameter.list("morePaths", "More skills to check").positional().operatorOnly())
        .parameter(host("Make this host's rules decide the verdict too"))
        .parameter(
            Parameter.flag("fix", "Mend a BOM, an unquoted colon or a space after ---")
                .operatorOnly())
        .example("skillopt skill validate .agents/skills/* --host codex")
        .build(arguments -> new ValidateSkills(context).run(arguments));
  }

  private static Operation pack(Context context) {
    return Operation.builder(
            "skill_package",
            Operation.STAGES,
            "Packs a valid skill into a .skill archive. It lists what it left out, such as caches, evals, .git and .env files.")
        .parameter(path())
        .parameter(
            Parameter.text("outDir", "Where to write it; beside the skill's folder by default"))
        .example("skillopt skill package .agents/skills/cut-release --out-dir dist")
        .build(arguments -> new PackageSkill(context).run(arguments));
  }

  private static Operation improve(Context context) {
    return Operation.builder(
            "skill_improve_description",
            Operation.CHANGES,
            "Rewrites a skill's description to cover examples of its use. Every original trigger term is kept. Without commit it returns the proposal and its reasons and writes nothing.")
        .parameter(path())
        .parameter(
            Parameter.list("usage", "Requests that should load the skill, in the user's words")
                .required())
        .parameter(
            Parameter.list("nearMisses", "Similar requests that should not load it")
                .flagNamed("near-miss"))
        .parameter(host("Whose cut of the description counts; dsh by default"))
        .parameter(Parameter.flag("commit", "Write the proposal, keeping a backup"))
        .example(
            "skillopt skill improve-description .agents/skills/cut-release --usage \"ship a hotfix\"")
        .build(arguments -> new ImproveDescription(context).run(arguments));
  }
}
