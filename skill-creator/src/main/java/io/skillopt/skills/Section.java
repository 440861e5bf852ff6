package io.skillopt.skills;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A section of a skill, in the order of writing, and the labels that people give it. */
enum Section {
  TRIGGER(
      "When to use",
      "适用场景",
      "triggers?|when(?: to (?:use|run)(?: it| this(?: skill)?)?)?|use cases?|use when|触发(?:条件|时机|词)?|(?:适用|使用)(?:场景|时机)|何时使用|什么时候用"),
  PREREQUISITES(
      "Before you start",
      "前置条件",
      "pre-?req(?:uisite)?s?|preconditions?|requirements|before you (?:start|begin)|(?:what )?you(?:'ll| will)? need|前置(?:条件|要求)|前提(?:条件)?|准备(?:工作|事项)?|环境要求"),
  INPUTS(
      "Inputs",
      "输入",
      "inputs?(?: files?| data)?|parameters|arguments|given|输入(?:数据|文件|内容)?|参数|所需材料"),
  TOOLS("Tools", "工具", "tools?(?: used| needed)?|(?:所需|使用的?|用到的)?工具"),
  STEPS(
      "Steps",
      "步骤",
      "(?:the )?(?:steps?|procedure|process|workflow|instructions|checklist|how to(?: do it)?|how it works|method)|(?:操作|具体|详细|处理|执行|工作)?(?:步骤|流程)|做法"),
  RULES(
      "Rules",
      "规则",
      "rules?|notes?|important(?: notes?)?|warnings?|cautions?|caveats?|gotchas?|pitfalls?|constraints?|guidelines|conventions|tips?|remember|规则|注意(?:事项|点)?|要求|规范|约束|备注|提示|重要"),
  FAILURE(
      "If something fails",
      "出错时",
      "(?:on )?(?:failures?|errors?)|error handling|异常处理|(?:出错|失败)(?:时|处理)?"),
  CHECKS(
      "Done when",
      "完成标准",
      "done(?: when)?|definition of done|success(?: criteria)?|acceptance(?: criteria)?|完成标准|验收(?:标准)?|成功标准"),
  OUTPUTS(
      "Output",
      "输出",
      "outputs?|results?|deliverables?|expected (?:output|result)s?|输出(?:结果|文件|内容)?|产出物?|结果|交付物");

  /**
   * The section that a text such as "Output: a CSV file" or "Use this when…" names, and what it
   * says of it.
   */
  record Label(Section section, String rest) {}

  private static final Pattern LABEL =
      Texts.pattern(
          "([^:：]{1,40}?)(?:：|:(?:\\*\\*)?(?: |$|(?=\\p{IsHan}))| [—–-] )",
          "(?:the )?(?:final )?((?:input|output|result)s?) (?:is|are|should be) |(you(?:'ll| will)? need) (?!to )",
          "(?:最终|最后)?的?(输入|输出|产出|完成标准)(?:是|为|包括)");

  private static final Pattern USE_WHEN =
      Texts.pattern(
          "(?:use|trigger|invoke) (?:it |this (?:skill )?)?((?:when(?:ever)?|every|each time) .+|(?<=use it |use this |skill )(?:for|before|after|if) .+)",
          "适用于(.+)|(.{2,60}(?:时|的时候))[，,]?就?(?:使用|触发|用)(?:这个|本|此|该)?(?:技能|它)?。?");

  private final String english;
  private final String chinese;
  private final Pattern labels;

  Section(String english, String chinese, String labels) {
    this.english = english;
    this.chinese = chinese;
    this.labels = Texts.pattern(labels);
  }

  static Optional<Label> label(String text) {
    Matcher use = USE_WHEN.matcher(text);
    if (use.matches()) {
      return Optional.of(new Label(TRIGGER, Texts.bare(Texts.captured(use))));
    }
    Matcher label = LABEL.matcher(text);
    return label.lookingAt()
        ? labelled(Texts.captured(label))
            .map(section -> new Label(section, text.substring(label.end())))
        : Optional.empty();
  }

  static Optional<Section> labelled(String label) {
    String bare = Texts.bare(label.replaceAll("[*\\p{So}\\uFE0F【】]", ""));
    return Arrays.stream(values())
        .filter(section -> section.labels.matcher(bare).matches())
        .findFirst();
  }

  String title(boolean inChinese) {
    return inChinese ? chinese : english;
  }

  /** Returns its key in JSON, and the id of the question that asks for it. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
