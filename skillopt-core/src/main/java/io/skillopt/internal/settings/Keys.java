package io.skillopt.internal.settings;

import io.skillopt.api.Setting;
import io.skillopt.api.operation.Bounds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The settings that core reads. Plugins declare their own. */
public final class Keys {
  private static final List<Setting<?>> DECLARED = new ArrayList<>();

  public static final Setting<Path> PROJECT =
      user(
          Setting.path(
                  "invoked_project",
                  "The project's folder; by default the working folder's repository.")
              .alsoNamed("project"));
  public static final Setting<List<String>> PROJECTS =
      user(
          Setting.list("projects", "Whose sessions to read: invoked, all, or a list of folders.")
              .withDefault(List.of("invoked"))
              .alsoNamed("scope"));
  public static final Setting<List<String>> TOOL_PROJECTS = user(Bounds.TOOL_PROJECTS);
  public static final Setting<Path> STATE_DIR =
      user(Setting.path("state_dir", "Where state is kept; ~/.skillopt-sleep by default."));
  public static final Setting<List<String>> PLUGIN_DIRS =
      user(Setting.list("plugin_dirs", "Folders of further plugin jars.").alsoNamed("plugin_dir"));
  public static final Setting<List<String>> SOURCE =
      project(
          Setting.list("transcript_source", "The agents whose sessions to read, or auto.")
              .withDefault(List.of("claude"))
              .alsoNamed("source"));
  public static final Setting<Integer> LOOKBACK_HOURS =
      project(
          Setting.integer("lookback_hours", "How far back a first night reads; 0 is everything.", 0)
              .withDefault(720));
  public static final Setting<Integer> MAX_TASKS =
      project(
          Setting.integer("max_tasks_per_night", "The most tasks a night works on.", 1)
              .withDefault(40)
              .alsoNamed("max_tasks"));
  public static final Setting<Integer> MAX_SESSIONS =
      project(
          Setting.integer(
                  "max_sessions_per_night", "The most sessions a night reads; 1,000 by default.", 1)
              .alsoNamed("max_sessions"));
  public static final Setting<List<String>> AGENT_MARKERS =
      project(
          Setting.list("agent_markers", "Texts in a first prompt that mark a machine's session.")
              .fromEnvironment("SKILLOPT_SLEEP_AGENT_MARKERS"));

  public static final Setting<Boolean> LLM_MINE =
      project(
          Setting.flag("llm_mine", "Mine with the model, unless it is the mock.")
              .withDefault(true));
  public static final Setting<List<String>> NEGATIVE_FEEDBACK =
      project(
          Setting.list("neg_feedback", "Further phrases that mark a correction.")
              .fromEnvironment("SKILLOPT_SLEEP_NEG_FEEDBACK"));
  public static final Setting<List<String>> POSITIVE_FEEDBACK =
      project(
          Setting.list("pos_feedback", "Further phrases that mark approval.")
              .fromEnvironment("SKILLOPT_SLEEP_POS_FEEDBACK"));
  public static final Setting<Integer> ARCHIVE_SIZE =
      project(
          Setting.integer("archive_size", "The most requests a project's archive keeps.", 10)
              .withDefault(2000));
  public static final Setting<Double> VAL_FRACTION =
      project(
          Setting.number("val_fraction", "The share of tasks held out.", 0, 1)
              .withDefault(0.34)
              .alsoNamed("holdout_fraction"));
  public static final Setting<Double> TEST_FRACTION =
      project(
          Setting.number("test_fraction", "The share of tasks scored for the report only.", 0, 1)
              .withDefault(0.0));
  public static final Setting<Integer> SEED =
      project(Setting.integer("seed", "Seeds the split.", Integer.MIN_VALUE).withDefault(42));
  public static final Setting<Boolean> TARGET_TASK_FILTER =
      project(
          Setting.flag(
                  "target_task_filter",
                  "With target_skill_path, keep the tasks that share words with it.")
              .withDefault(true));
  public static final Setting<Integer> RECALL_K =
      project(
          Setting.integer("recall_k", "Similar archived training tasks to add.", 0).withDefault(0));
  public static final Setting<Integer> DREAM_FACTOR =
      project(
          Setting.integer("dream_factor", "Reworded copies of each training task.", 0)
              .withDefault(0));
  public static final Setting<Integer> DREAM_ROLLOUTS =
      project(
          Setting.integer(
                  "dream_rollouts", "Samples of each training task, to contrast good and bad.", 0)
              .withDefault(1));

  public static final Setting<String> BACKEND =
      user(Setting.text("backend", "Who answers model calls.").withDefault("mock"));
  public static final Setting<String> MODEL =
      user(Setting.text("model", "The model to ask for; the backend's default otherwise."));
  public static final Setting<String> TARGET_BACKEND =
      user(Setting.text("target_backend", "The backend that attempts tasks."));
  public static final Setting<String> TARGET_MODEL =
      user(Setting.text("target_model", "The model that attempts tasks."));
  public static final Setting<String> OPTIMIZER_BACKEND =
      user(Setting.text("optimizer_backend", "The backend that mines, judges and reflects."));
  public static final Setting<String> OPTIMIZER_MODEL =
      user(Setting.text("optimizer_model", "The model that mines, judges and reflects."));
  public static final Setting<Integer> WORKERS =
      user(
          Setting.integer("workers", "Model calls in flight; the backend's choice by default.", 1)
              .fromEnvironment("SKILLOPT_SLEEP_WORKERS"));
  public static final Setting<Integer> MAX_TOKENS =
      project(
          Setting.integer("max_tokens_per_night", "The most tokens a night uses; 0 is no cap.", 0)
              .withDefault(400_000));
  public static final Setting<Integer> MAX_CALLS =
      project(
          Setting.integer(
                  "max_calls_per_night", "The most model calls a night makes; 0 is no cap.", 0)
              .withDefault(0));
  public static final Setting<Double> MAX_MINUTES =
      project(
          Setting.number(
                  "max_minutes_per_night",
                  "The most minutes a night calls models; 0 is no cap.",
                  0,
                  1e6)
              .withDefault(0.0));
  public static final Setting<Integer> MAX_OUTPUT_TOKENS =
      project(
          Setting.integer(
                  "max_output_tokens", "The output limit of one call, reasoning included.", 16)
              .withDefault(8192)
              .fromEnvironment("SKILLOPT_SLEEP_COMPAT_MAX_TOKENS"));
  public static final Setting<Boolean> READ_STEPS =
      user(
          Setting.flag("read_steps", "Also read the commands and paths of the agent's tool calls.")
              .withDefault(false));
  public static final Setting<List<String>> TOOLS =
      user(
          Setting.list(
                  "tools", "The tools that a model is offered: any of night, memory and skills.")
              .withDefault(List.of("night", "memory", "skills")));
  public static final Setting<Integer> CONTEXT_TOKENS =
      user(
          Setting.integer(
                  "context_tokens",
                  "The model's context size, which a mining call and its reply must fit.",
                  4096)
              .withDefault(64_000));
  public static final Setting<Path> PROMPTS_PATH =
      user(
          Setting.path("prompts_path", "A JSON map that replaces prompt templates.")
              .withDefault(Path.of("~/.skillopt-sleep/prompts.json"))
              .fromEnvironment("SKILLOPT_SLEEP_PROMPTS_PATH"));

  public static final Setting<Integer> EDIT_BUDGET =
      project(
          Setting.integer(
                  "edit_budget",
                  "The most edits that reflection makes to one document in a night.",
                  1)
              .withDefault(4));
  public static final Setting<Integer> MAX_RULES =
      project(
          Setting.integer("max_rules", "The most learned rules in one document.", 1)
              .withDefault(25));
  public static final Setting<String> PREFERENCES =
      project(Setting.text("preferences", "House rules for writing rules, shown to the model."));
  public static final Setting<Boolean> EVOLVE_SKILL =
      project(Setting.flag("evolve_skill", "Propose edits to the skill.").withDefault(true));
  public static final Setting<Boolean> EVOLVE_MEMORY =
      project(
          Setting.flag("evolve_memory", "Propose edits to the instruction file.")
              .withDefault(true));
  public static final Setting<String> MANAGED_SKILL_NAME =
      project(
          Setting.text("managed_skill_name", "The skill that takes learned procedures.")
              .withDefault("skillopt-sleep-learned"));
  public static final Setting<Path> TARGET_SKILL_PATH =
      project(
          Setting.path("target_skill_path", "The SKILL.md to evolve instead of the managed one."));
  public static final Setting<Path> TARGET_MEMORY_PATH =
      project(
          Setting.path(
              "target_memory_path", "The instruction file to evolve instead of the agent's own."));
  public static final Setting<Boolean> FANOUT =
      project(
          Setting.flag(
                  "multi_skill_fanout", "Also evolve the user's own skills that sessions used.")
              .alsoNamed("multi_skill_report"));
  public static final Setting<List<String>> SKILL_ROOTS =
      user(
          Setting.list("skill_roots", "Further folders of skills for fan-out.")
              .alsoNamed("skill_root"));

  public static final Setting<String> GATE =
      user(
          Setting.text("gate", "The gate: paired, mean (SkillOpt-Sleep's rule) or a plugin's.")
              .withDefault("paired"));
  public static final Setting<String> GATE_MODE =
      user(
          Setting.choice(
                  "gate_mode",
                  "Anything but on keeps every edit unscored.",
                  "on",
                  "true",
                  "off",
                  "none",
                  "false",
                  "greedy")
              .withDefault("on"));
  public static final Setting<String> GATE_METRIC =
      project(
          Setting.choice(
                  "gate_metric",
                  "The score the gate compares: hard, soft or mixed.",
                  "hard",
                  "soft",
                  "mixed")
              .withDefault("mixed"));
  public static final Setting<Double> GATE_MIXED_WEIGHT =
      project(
          Setting.number("gate_mixed_weight", "The soft score's share of the mixed one.", 0, 1)
              .withDefault(0.5));
  public static final Setting<Boolean> GATE_NO_REGRESSION =
      project(Setting.flag("gate_no_regression", "Accept nothing that lowers any held-out task."));

  public static final Setting<Boolean> AUTO_ADOPT =
      user(Setting.flag("auto_adopt", "Adopt what the gate accepts, at the end of a run."));
  public static final Setting<Boolean> UNSCHEDULE_ALL =
      user(Setting.flag("unschedule_all", "Make unschedule remove every project's entry."));
  public static final Setting<Integer> KEEP_NIGHTS =
      project(
          Setting.integer("keep_nights", "Settled staging folders to keep.", 1).withDefault(30));
  public static final Setting<String> MEMORY_STORE =
      user(
          Setting.text(
              "memory_store", "The memory store; needed only when several are installed."));
  public static final Setting<Boolean> STAGE_SOPS =
      project(
          Setting.flag(
              "stage_sops", "Also stage each accepted procedure as an SOP for the memory."));
  public static final Setting<List<String>> REDACT_PATTERNS =
      user(
          Setting.list(
              "redact_patterns",
              "Further secrets, as RE2 patterns; group 1 is the secret if there is one."));
  public static final Setting<Boolean> EVIDENCE_LOG =
      project(
          Setting.flag("evidence_log", "Write each model call to evidence.jsonl.")
              .withDefault(true));
  public static final Setting<Integer> EVIDENCE_MAX_CHARS =
      project(
          Setting.integer("evidence_max_chars", "The longest text in evidence.jsonl.", 1)
              .withDefault(4000));
  public static final Setting<Boolean> PROGRESS =
      project(Setting.flag("progress", "Show progress on stderr even when it is not a terminal."));

  private Keys() {}

  public static List<Setting<?>> all() {
    return List.copyOf(DECLARED);
  }

  private static <T> Setting<T> user(Setting<T> setting) {
    DECLARED.add(setting);
    return setting;
  }

  private static <T> Setting<T> project(Setting<T> setting) {
    return user(setting.allowedInProject());
  }
}
