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
  private static final Pattern ANSWER =
      Pattern.compile("(?s)\\s*([A-Za-z]+(?:_\\d+)?)\\s*[:=：]\\s*(.*)");
  private static final Pattern NOTHING = Texts.pattern("none|no|nothing|n/a|skip|-|无|没有|跳过|");

  private final Draft draft;
  private final List<Question> open = new ArrayList<>();
  private final Set<String> answered = new HashSet<>();

  DraftQuestions(Draft draft) {
    this.draft = draft;
  }

  List<Question> questions() {
    List<String> steps = draft.all(Section.STEPS);
    open.clear();
    if (draft.documents.isEmpty() && (steps.isEmpty() || hasLoneStep())) {
      ask("steps", "What are the steps, in order, with your commands?", "具体分哪几步？请按顺序说明，有命令的请写上。");
    }
    if (!draft.has(Section.TRIGGER) && draft.description.isEmpty()) {
      ask("trigger", "When should the agent use this? What would you say?", "什么时候该用这个技能？你通常会怎么说？");
    }
    if (!draft.has(Section.INPUTS) && !draft.has(Section.PREREQUISITES)) {
      ask("inputs", "Which files or values does it need?", "开始时需要哪些文件或参数？它们在哪里？");
    }
    if (!draft.has(Section.OUTPUTS)) {
      ask("outputs", "What should exist at the end, and where?", "最后应得到什么？什么格式，放在哪里？");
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
    if (steps.size() > 1 && !draft.has(Section.FAILURE) && !draft.allText().contains("fail")) {
      ask("failure", "What should happen if a step fails?", "某一步失败了，该怎么办？");
    }
    if (steps.size() > 1 && !draft.has(Section.CHECKS)) {
      ask("checks", "How do you tell that it was done right?", "怎样判断做对了？");
    }
    if (draft.name.isEmpty() && (draft.title.isEmpty() || SkillNames.words(draft).isEmpty())) {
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

  /** Takes answers that start with a question's id; the others answer the open ones in order. */
  void answer(List<String> answers) {
    List<String> asked = questions().stream().map(Question::id).toList();
    List<String> unlabelled = new ArrayList<>();
    for (String answer : answers) {
      Matcher labelled = ANSWER.matcher(answer);
      String label = labelled.matches() ? labelled.group(1).toLowerCase(Locale.ROOT) : "";
      Optional<String> id =
          label.matches("name|checks|(?:step|detail)_\\d{1,4}")
              ? Optional.of(label)
              : Section.labelled(label).map(Section::id);
      if (id.isPresent()) {
        take(id.get(), labelled.group(2));
      } else {
        Section.label(answer)
            .ifPresentOrElse(
                said -> take(said.section().id(), said.rest()), () -> unlabelled.add(answer));
      }
    }
    for (String answer : unlabelled) {
      take(asked.stream().filter(id -> !answered.contains(id)).findFirst().orElse("rules"), answer);
    }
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
    } else if (step >= 1 && step <= draft.all(Section.STEPS).size()) {
      explain(step - 1, Texts.sentence(line));
    } else {
      Section section =
          id.equals("checks") ? Section.CHECKS : Section.labelled(id).orElse(Section.RULES);
      GoalReader.add(section, line, draft);
    }
  }

  /** A document is not edited, so what explains one of its steps becomes a rule. */
  private void explain(int step, String explanation) {
    List<String> listed = draft.inDocuments(Section.STEPS);
    if (step < listed.size()) {
      draft.add(Section.RULES, Texts.bare(listed.get(step)) + ": " + explanation);
    } else {
      draft.continueStep(step - listed.size(), "\n- " + explanation);
    }
  }

  private boolean hasLoneStep() {
    List<String> steps = draft.entries(Section.STEPS);
    return draft.documents.isEmpty() && steps.size() == 1 && !steps.get(0).contains("\n");
  }

  /** A lone step was the whole job, and so becomes the title of the steps that explain it. */
  private void takeSteps(String answer) {
    if (hasLoneStep() && draft.title.isEmpty()) {
      draft.title = Texts.bare(draft.entries(Section.STEPS).remove(0));
    }
    List<String> lines = Markdown.lines(answer);
    if (!Markdown.isLaidOut(lines)) {
      Markdown.paragraphs(lines).forEach(line -> GoalReader.add(Section.STEPS, line, draft));
      return;
    }
    // Each item is a step, with all that stands under it.
    String list = String.join("\n", lines).strip();
    for (String item : list.split("\n(?=(?:\\d+[.)]|[-*]) )", -1)) {
      draft.add(Section.STEPS, item.replaceFirst("^(?:\\d+[.)]|[-*]) ", "").stripTrailing());
    }
  }
}
