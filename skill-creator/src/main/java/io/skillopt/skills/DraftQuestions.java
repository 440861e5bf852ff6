package io.skillopt.skills;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a draft does not say, as questions, and takes the answers back into it. */
final class DraftQuestions {
  record Question(String id, String text) {}

  private static final Pattern VAGUE =
      Texts.pattern(
          "\\b(?:the usual(?: \\w+)?|as usual|etc|and so on|somehow|somewhere|stuff|the (?:right|appropriate|relevant|correct) (?:people|person|place|team|folder|channel)|as needed|if (?:needed|necessary)|tbd|todo)\\b|等等|之类|老规矩|照常|相关人员|相关的人|适当|酌情|看情况|处理一下");
  private static final Pattern RISKY =
      Texts.pattern(
          "\\b(?:deploy|delete|drop|migrat|publish|push|release(?! notes)|restart|rotat|refund|pay|merge(?!d)|overwrit|upgrad)|部署|删除|迁移|发布|上线|推送|重启|退款|合并|升级");
  private static final Pattern RECOVERS =
      Texts.pattern(
          "fail|roll(?:ing)? ?back|revert|goes wrong|otherwise|troubleshoot|失败|回滚|出错|报错|否则|不通过|异常");
  private static final Pattern VERIFIES =
      Texts.pattern(
          "\\b(?:verif|check|confirm|make sure|ensure|test|validat|review|proofread)|验证|检查|确认|测试|核对|校验|校对");
  private static final Pattern ANSWER =
      Pattern.compile("(?s)\\s*([A-Za-z]+(?:_\\d+)?|\\d{1,2})\\s*[:=：]\\s*(.*)");
  private static final Pattern NOTHING = Texts.pattern("none|no|nothing|n/a|skip|-|无|没有|跳过|");

  private final Draft draft;
  private final List<Question> open = new ArrayList<>();
  private final Set<String> answered = new HashSet<>();

  DraftQuestions(Draft draft) {
    this.draft = draft;
  }

  List<Question> questions() {
    DraftInventory inventory = DraftInventory.of(draft);
    List<String> steps = draft.texts(Section.STEPS);
    String all = draft.allText();
    open.clear();
    if (steps.isEmpty() || hasLoneStep()) {
      ask(
          "steps",
          "What are the steps, in order, with the commands you use?",
          "具体分哪几步？请按顺序说明，有命令的请写上。");
    }
    if (!draft.has(Section.TRIGGER) && draft.description.isEmpty()) {
      ask("trigger", "When should the agent use this? What would you say?", "什么时候该用这个技能？你通常会怎么说？");
    }
    if (inventory.inputs().isEmpty() && !draft.has(Section.PREREQUISITES)) {
      ask(
          "inputs",
          "Which files or values does it need, and where are they?",
          "开始时需要哪些文件或参数？它们在哪里？");
    }
    if (inventory.outputs().isEmpty()) {
      ask(
          "outputs",
          "What should exist at the end, in what form, and where?",
          "最后应得到什么？什么格式，放在哪里？");
    }
    for (int n = 1; n <= steps.size(); n++) {
      Matcher vague = VAGUE.matcher(Texts.mask(steps.get(n - 1)));
      if (vague.find()) {
        ask(
            "step_" + n,
            "In step %s, what does \"%s\" mean?",
            "第 %s 步的“%s”具体指什么？",
            n,
            vague.group());
      }
    }
    if (!draft.has(Section.FAILURE) && !RECOVERS.matcher(all).find()) {
      steps.stream()
          .filter(RISKY.asPredicate())
          .findFirst()
          .map(step -> Texts.shorten(Texts.bare(step.replace("**", "")), 60))
          .ifPresent(step -> ask("failure", "What if \"%s\" fails?", "如果“%s”失败了，该怎么办？", step));
    }
    if (steps.size() > 1 && !draft.has(Section.CHECKS) && !VERIFIES.matcher(all).find()) {
      ask("checks", "How do you tell that it was done right?", "怎样判断做对了？");
    }
    if (draft.name.isEmpty() && (draft.headline.isEmpty() || SkillNames.words(draft).isEmpty())) {
      ask("name", "What should it be called, in kebab-case?", "技能叫什么名字？请用小写英文和连字符。");
    }
    for (int n = 1; n <= draft.modelQuestions.size(); n++) {
      ask("detail_" + n, "%s", "%s", draft.modelQuestions.get(n - 1));
    }
    return List.copyOf(open);
  }

  private void ask(String id, String english, String chinese, Object... values) {
    if (!answered.contains(id)) {
      open.add(new Question(id, (draft.chinese ? chinese : english).formatted(values)));
    }
  }

  /** Takes answers that start with a question's id or number; the others answer them in order. */
  void answer(List<String> answers) {
    List<String> asked = questions().stream().map(Question::id).toList();
    List<String> unlabelled = new ArrayList<>();
    for (String answer : answers) {
      Matcher labelled = ANSWER.matcher(answer);
      Optional<String> id =
          labelled.matches()
              ? id(labelled.group(1).toLowerCase(Locale.ROOT), asked)
              : Optional.empty();
      if (id.isPresent()) {
        take(id.get(), labelled.group(2));
      } else {
        Section.label(answer)
            .ifPresentOrElse(
                label -> take(label.part().id(), label.rest()), () -> unlabelled.add(answer));
      }
    }
    for (String answer : unlabelled) {
      take(asked.stream().filter(id -> !answered.contains(id)).findFirst().orElse("rules"), answer);
    }
  }

  private static Optional<String> id(String label, List<String> asked) {
    if (label.matches("\\d+")) {
      int number = Integer.parseInt(label);
      return number >= 1 && number <= asked.size()
          ? Optional.of(asked.get(number - 1))
          : Optional.empty();
    }
    return label.matches("name|checks|(?:step|detail)_\\d{1,4}")
        ? Optional.of(label)
        : Section.labelled(label).map(Section::id);
  }

  private void take(String id, String answer) {
    answered.add(id);
    String line = Texts.oneLine(answer);
    if (NOTHING.matcher(Texts.bare(line)).matches()) {
      return;
    }
    int step = id.startsWith("step_") ? Integer.parseInt(id.substring("step_".length())) : 0;
    if (id.equals("name")) {
      draft.name = SkillNames.slug(line);
    } else if (id.equals("steps")) {
      takeSteps(answer);
    } else if (step >= 1 && step <= draft.texts(Section.STEPS).size()) {
      explain(step - 1, Texts.sentence(line));
    } else {
      Section part =
          id.equals("checks") ? Section.CHECKS : Section.labelled(id).orElse(Section.RULES);
      new GoalReader(draft).add(part, line);
    }
  }

  /** A document is not edited, so what explains one of its steps becomes a rule. */
  private void explain(int step, String explanation) {
    List<String> listed = draft.listed(Section.STEPS);
    if (step < listed.size()) {
      draft.add(Section.RULES, Texts.bare(listed.get(step)) + ": " + explanation);
    } else {
      draft.items(Section.STEPS).get(step - listed.size()).detail.add("- " + explanation);
    }
  }

  private boolean hasLoneStep() {
    List<Draft.Item> steps = draft.items(Section.STEPS);
    return draft.documents.isEmpty() && steps.size() == 1 && steps.get(0).detail.isEmpty();
  }

  /** A lone step was the whole job, and so becomes the headline of the steps that explain it. */
  private void takeSteps(String answer) {
    if (hasLoneStep() && draft.headline.isEmpty()) {
      draft.headline = Texts.bare(draft.items(Section.STEPS).remove(0).text);
    }
    DocumentReader.read(Section.STEPS.title(draft.chinese) + ":\n\n" + answer, false, draft);
  }
}
