package io.skillopt.skills;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes from a text's first words what the workflow is called and when it applies. */
final class Opening {
  private static final int LONGEST_HEADLINE = 110;
  private static final Pattern NAME =
      Texts.pattern(
          "(?:(?<=skill) (?:called|named)|(?:^|(?<=[.] ))(?:call|name) it|[，,]?(?:名字叫|名字是|名为|命名为|叫做)) ?[\"'`“]?([a-z0-9][\\w-]*)[\"'`”]?(?=[.,:。，：]| that | to | for |$)");

  /** "Make me a skill that". The group is what the skill is called, as in "a release skill". */
  private static final Pattern REQUEST =
      Texts.pattern(
          "(?:(?:please|can you|could you|help me|let's|i(?:'d| would)? (?:want|need|like)(?: you)?(?: to)?) ){0,6}"
              + "(?:(?:turn|make|save|capture|convert|package) (.{1,80}?)(?: into| as)? an? (?:new |reusable )?skill"
              + "|(?:(?:create|make|write|build|generate|add|draft) (?:me |us )?)?(?:an? |this )?(?:new |reusable )?(?:(?<=an? |new )([\\w -]{1,40}?) )??skill)"
              + "(?:[:,.]|$| (?:that (?:can|will|should|helps me(?: to)?)|that|which|to help me|to|for|from|about|should|will)\\b| [-—–])",
          "(?:请|麻烦|帮我|给我|我想要?|我要|我需要){0,6}(?:(?:[把将]([^，。]{1,40}?))?(?:做|整理|保存|沉淀|变|写|总结|转|封装)[成为]一?个?"
              + "|(?:创建|新建|做|写|生成)?一?个(?:用于|用来|关于)?([^，。：]{0,40}?)的?|创建|新建|生成|这个) ?(?:技能|skill)[吧，,：:。 ]*(?:用于|用来|可以|能够?)?");

  private static final Pattern OCCASION =
      Texts.pattern(
          "(?:every|each|on|once an?) (?:other )?(?:[a-z]*days?(?: morning| afternoon| evening| night)?|morning|evening|night|week|month|quarter|sprint|year)\\b(?: at \\d[\\d:]* ?(?:am|pm)?)?",
          "(?:when(?:ever)?|any ?time|every|each|at the (?:end|start)|before|after(?! that| this)) [^,:]+?(?=[,:](?: |$)| (?:i|we) (?!say|ask))",
          "[^，,：:；]{2,40}?(?:的时候|时(?=[，,：:]))|(?:每当|每次|当(?![前天]))[^，,：:；]{2,40}?(?:之?[前后]|(?=[，,：:]))|(?:收到|接到)[^，,：:；]{2,30}?后",
          "每个?(?:周[一二三四五六日天末]?|天|日|月(?:[初底末]|\\d+[号日])?|季度|工作日)(?:早上|上午|中午|下午|晚上)?(?:[\\d一二三四五六七八九十]+点半?)?");
  private static final Pattern USE_WHEN =
      Texts.pattern(
          "(?:use|run|trigger|invoke) (?:it |this (?:skill )?)?((?:when(?:ever)?|every|each time) .+|(?<=use it |use this |skill )(?:for|before|after|if) .+)",
          "适用于(.+)|(.{2,60}(?:时|的时候))[，,]?就?(?:使用|触发|用)(?:这个|本|此|该)?(?:技能|它)?。?");

  /** "To cut a release," or anything before a colon or a dash. */
  private static final Pattern HEADLINE =
      Texts.pattern(
          "(?:in order )?to [^,:]{3,80}[,:] |为了[^，,：:]{2,30}[，,：:]",
          ".+?(?:：|:(?: |$|(?=\\p{IsHan}))| [—–-] )");

  private static final Pattern FRAMING =
      Texts.pattern(
          "^(?:(?:here(?:'s| is)|this is) )?(?:how (?:to|i|we)(?: do)? |(?:the )?(?:steps|runbook|guide)(?: for| to|:) |(?:in order )?to )",
          "^(?:这是|以下是|下面是|如何|怎么|为了)|(?:如下|是这样的)$");
  private static final Pattern NO_SUBJECT =
      Texts.pattern(
          "that|it|what (?:we|i|you) (?:just )?did(?: today| here)?|(?:do |follow )?(?:this|these|the|our|my)(?: last| latest| current| above| following)?(?: (?:session|conversation|chat|document|doc|file|runbook|workflow|process|steps|notes))?",
          "(?:按|刚才|上面|以上|以下|下面|今天|我们|当前|本次|这[个次份些]?|的){0,8}(?:会话|对话|文档|流程|操作|步骤|过程|内容)?");

  private Opening() {}

  /**
   * Takes the request, the occasion and the headline off a sentence, and returns the rest.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that even an order is a headline
   */
  static String take(String sentence, boolean stepsFollow, Draft draft) {
    String rest = Texts.bare(sentence);
    Matcher request = REQUEST.matcher(rest);
    boolean requested = request.lookingAt();
    if (requested) {
      setHeadline(Texts.captured(request), draft);
      rest = Texts.bare(rest.substring(request.end()));
    }
    rest = takeOccasion(rest, draft);
    Matcher lead = HEADLINE.matcher(Texts.mask(rest));
    if (lead.lookingAt() && canBeHeadline(Texts.bare(rest.substring(0, lead.end())))) {
      setHeadline(rest.substring(0, lead.end()), draft);
      return takeOccasion(rest.substring(lead.end()).strip(), draft);
    }
    boolean namesTheWork = stepsFollow || requested || !GoalReader.isStep(rest);
    if (namesTheWork && (draft.headline.isEmpty() || requested) && canBeHeadline(rest)) {
      setHeadline(rest, draft);
      return "";
    }
    return rest;
  }

  /** Takes words such as "call it cut-release" out of a text, and returns the rest. */
  static String takeName(String text, Draft draft) {
    Matcher name = NAME.matcher(text);
    if (name.find()) {
      draft.name = SkillNames.slug(name.group(1));
    }
    return name.replaceFirst("");
  }

  /** Returns the occasion from a sentence such as "use this when I ask for a release". */
  static Optional<String> useWhen(String sentence) {
    Matcher use = USE_WHEN.matcher(sentence);
    return use.matches() ? Optional.of(Texts.bare(Texts.captured(use))) : Optional.empty();
  }

  /** Makes a text the headline, without words such as "here is how I", or else keeps it above. */
  static void setHeadline(String text, Draft draft) {
    String bare = FRAMING.matcher(Texts.bare(text.replaceAll("[*\\p{So}]", ""))).replaceAll("");
    String plain = Instructions.plainVerb(bare);
    String named = Instructions.isOrdinalName(bare) ? bare : Instructions.order(bare);
    String headline = bare.matches("\\w+ing .*") && Instructions.isOrder(plain) ? plain : named;
    if (NO_SUBJECT.matcher(headline).matches()) {
      return;
    }
    if (draft.headline.isEmpty()) {
      draft.headline = Texts.oneLine(headline);
    } else if (Keywords.coverage(headline, draft.headline) < 1) {
      draft.intro.add(Texts.sentence(text));
    }
  }

  private static boolean canBeHeadline(String text) {
    return text.length() <= (Texts.isChinese(text) ? LONGEST_HEADLINE / 3 : LONGEST_HEADLINE)
        && Instructions.of(text).size() == 1
        && (!Instructions.isSequenced(text) || Instructions.isOrdinalName(text))
        && !Instructions.isRule(text)
        && Section.labelled(text).isEmpty();
  }

  private static String takeOccasion(String text, Draft draft) {
    Matcher occasion = OCCASION.matcher(Texts.mask(text));
    if (!occasion.lookingAt() || Instructions.isSequenced(text)) {
      return text;
    }
    draft.add(Section.TRIGGER, Texts.lowered(text.substring(0, occasion.end())));
    return Texts.bare(text.substring(occasion.end()));
  }
}
