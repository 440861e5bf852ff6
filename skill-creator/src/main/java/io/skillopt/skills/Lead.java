package io.skillopt.skills;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sentence's opening words, which say what a workflow is or when it applies, and the rest. */
record Lead(String lead, String rest) {
  private static final Pattern COLON = Pattern.compile("：|:(?: |$|(?=\\p{IsHan}))| [—–-] ");
  private static final Pattern REQUEST =
      Prose.pattern(
          "(?:(?:please|can you|could you|help me|let's|i(?:'d| would)? (?:want|need|like)(?: you)?(?: to)?) ){0,6}"
              + "(?:(?:turn|make|save|capture|convert|package) (.{1,80}?)(?: into| as)? an? (?:new |reusable )?skill"
              + "|(?:(?:create|make|write|build|generate|add|draft) (?:me |us )?)?(?:an? |this )?(?:new |reusable )?(?:(?<=an? |new )([\\w -]{1,40}?) )??skill)"
              + "(?:[:,.]|$| (?:that (?:can|will|should|helps me(?: to)?)|that|which|to help me|to|for|from|out of|of|about|so (?:that )?you can|should|will)\\b| [-—–])",
          "(?:请|麻烦|帮我|帮忙|给我|我想要?|我要|我需要|你){0,6}(?:(?:[把将]([^，。]{1,40}?))?(?:做|整理|保存|沉淀|变|写|总结|转|封装|固化)[成为]一?个?"
              + "|(?:创建|新建|做|写|生成|建|弄)?一?个(?:用于|用来|关于)?([^，。：]{0,40}?)的?|创建|新建|生成|这个) ?(?:技能|skill)[吧，,：:。 ]*(?:用于|用来|可以|能够?|帮我)?");
  private static final Pattern NO_SUBJECT =
      Prose.pattern(
          "this|that|it|these|all (?:of )?this|what (?:we|i|you) (?:just )?did(?: today| here)?|(?:do |follow )?(?:this|these|the|our|my|today's)(?: last| latest| current| above| following| attached)?(?: (?:session|conversation|chat|document|doc|file|runbook|workflow|process|steps|notes))?",
          "(?:按|刚才|刚刚|上面|以上|以下|如下|下面|今天|我们|当前|本次|这[个次份些篇段]?|的|做){0,8}(?:会话|对话|文档|流程|操作|步骤|过程|内容|事情?)?");
  private static final Pattern USE_WHEN =
      Prose.pattern(
          "(?:(?:use|run|trigger|invoke|apply) (?:it |this (?:skill )?)?|(?:it|this|this skill) (?:should |is )?(?:triggers?|runs?|applies|used|be used) )((?:when(?:ever)?|every|each time) .+|(?<=use it |use this |skill )(?:for|before|after|if) .+)",
          "适用于(.+)|(.{2,60}(?:时|的时候))[，,]?就?(?:使用|触发|用)(?:这个|本|此|该)?(?:技能|它)?。?");
  private static final Pattern OCCASION =
      Prose.pattern(
          "(?:(?:every|each|on|once an?) (?:other )?(?:[a-z]*days?(?: morning| afternoon| evening| night)?|morning|evening|night|week|month|quarter|sprint|year)\\b(?: at \\d[\\d:]* ?(?:am|pm)?)?"
              + "|(?:when(?:ever)?|any ?time|every|each|(?:at|on) the (?:end|start|beginning|first|last)|before|after) [^,:]+?(?=[,:](?: |$)| (?:i|we) (?!say|ask)))",
          "(?:[^，,：:；]{2,40}?(?:的时候|(?<![小工同及临超按准定实耗用课])时(?![间长区效]))|(?:每当|每次|当(?![前天]))[^，,：:；]{2,40}?(?:之?[前后]|(?=[，,：:]))|(?:收到|接到|遇到)[^，,：:；]{2,30}?后"
              + "|每个?(?:周[一二三四五六日天末]?|星期[一二三四五六日天]?|天|日|月(?:[初底末]|\\d+[号日])?|季度[初末]?|工作日)(?:早上|上午|中午|下午|晚上|下班前|凌晨)?(?:[\\d一二三四五六七八九十]+点半?)?)");
  private static final Pattern HABIT =
      Prose.pattern(
          "(?:(?:here's|here is|this is) )?(?:what |the steps )?(?:i|we) (?:do|follow)(?: this| these steps| the following)? (?=when|every|each|before|after)",
          "我们?(?!的)");
  private static final Pattern PURPOSE =
      Prose.pattern("(?:in order )?to ([^,:]{3,80})[,:] ", "(?:为了|要想)([^，,：:]{2,30})[，,：:]");
  private static final Pattern BEFORE_HEADLINE =
      Prose.pattern(
          "(?:这是|以下是|下面是|我们?的|如何|怎么|怎样){1,3}",
          "(?:(?:here(?:'s| is| are)|this is|(?:the|my|our) (?:goal|aim|purpose|idea) is) )?(?:(?:how|the way) (?:to|i|we|you)(?: usually| do)? |(?:the |my |our )?(?:steps|process|workflow|procedure|checklist|routine|instructions|guide|runbook|playbook|sop)(?: for| to|:) |(?:my|our|to|for) )?");
  private static final Pattern AFTER_HEADLINE =
      Prose.pattern(
          ",? (?:(?:goes |works |looks |is )?(?:like this|as follows)|is(?: this)?|runbook|playbook|guide|sop)$",
          "(?<=..)(?:的(?:流程|步骤|方法|做法)|的?(?:操作)?(?:手册|指南))?(?:是这样的?|如下|是)?$");

  /** Splits at the first colon or dash. */
  static Optional<Lead> colon(String sentence) {
    Matcher colon = COLON.matcher(Prose.mask(sentence));
    return colon.find()
        ? Optional.of(
            new Lead(sentence.substring(0, colon.start()), sentence.substring(colon.end()).strip()))
        : Optional.empty();
  }

  /** Takes "make me a skill that" off a sentence; the lead is what the skill was called. */
  static Optional<Lead> request(String sentence) {
    return prefix(REQUEST, sentence)
        .map(found -> new Lead(subject(found.lead), subject(found.rest)));
  }

  /** Takes off a stated purpose, such as "to cut a release". */
  static Optional<Lead> purpose(String sentence) {
    return prefix(PURPOSE, sentence);
  }

  /** Returns the occasion from a sentence such as "use this when I ask for a release". */
  static Optional<String> useWhen(String sentence) {
    Matcher use = USE_WHEN.matcher(sentence);
    return use.matches() ? Optional.of(Prose.bare(Prose.captured(use))) : Optional.empty();
  }

  /** Takes the occasion, such as "every Friday", off a text's opening. */
  static Optional<Lead> occasion(String sentence) {
    String text = Prose.without(HABIT, sentence);
    Matcher start = OCCASION.matcher(Prose.mask(text));
    if (useWhen(text).isPresent() || Clauses.isSequenced(text) || !start.lookingAt()) {
      return useWhen(text).map(when -> new Lead(when, ""));
    }
    String rest = Prose.bare(text.substring(start.end())).replaceFirst("^的", "");
    return Optional.of(new Lead(Prose.lowered(text.substring(0, start.end())), rest));
  }

  /** Returns a heading without words such as "here is how I"; empty if it names nothing. */
  static String headline(String text) {
    String bare = Prose.without(BEFORE_HEADLINE, subject(Prose.bare(text.replace("**", ""))));
    return subject(
        Clauses.imperative(Clauses.withoutGerund(AFTER_HEADLINE.matcher(bare).replaceFirst(""))));
  }

  private static Optional<Lead> prefix(Pattern pattern, String sentence) {
    Matcher match = pattern.matcher(sentence);
    return match.lookingAt()
        ? Optional.of(new Lead(Prose.captured(match), Prose.bare(sentence.substring(match.end()))))
        : Optional.empty();
  }

  private static String subject(String text) {
    return NO_SUBJECT.matcher(text).matches() ? "" : text;
  }
}
