package io.skillopt.skills;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes from a goal's first sentence what the workflow is called and when it applies. */
final class TitleReader {
  private static final int LONGEST_TITLE = 110;

  /** "Make me a skill that". A group is what the skill is for, as in "a release skill". */
  private static final Pattern REQUEST =
      Texts.pattern(
          "(?:(?:please|can you|help me|i(?:'d| would)? (?:want|need|like)(?: you)?(?: to)?) ){0,4}"
              + "(?:(?:turn|make|save) (.{1,80}? (?=into |as )|this |it )(?:into |as )?an? (?:new |reusable )?skill"
              + "|(?:(?:create|make|write|build) (?:me )?)?(?:an?|this) (?:new |reusable )?(?:([\\w -]{1,40}?) )??skill)"
              + "(?: (?:called|named) ([\\w-]+))?(?:[:,.]|$| (?:that(?: can| will)?|which|to|for|from)\\b| [-—–])",
          "(?:请|帮我|给我|我想要?|我需要){0,4}(?:(?:[把将]([^，。]{1,40}?))?(?:做|整理|保存|写)[成为]一?个?"
              + "|(?:创建|做|写|生成)?一?个(?:用于|用来)?([^，。：]{0,40}?)的?|创建|生成) ?(?:技能|skill)[吧，,：:。 ]*(?:用于|用来)?");

  private static final Pattern OCCASION =
      Texts.pattern(
          "(?:every|each|on) (?:other )?(?:[a-z]*days?(?: morning| afternoon| evening)?|morning|night|week|month|quarter|sprint|year)\\b(?: at \\d[\\d:]* ?(?:am|pm)?)?",
          "(?:when(?:ever)?|every|each time|at the (?:end|start)|before|after(?! that)) [^,:]+?(?=[,:](?: |$)| (?:i|we) (?!say|ask))",
          "[^，,：:；]{2,40}?(?:的时候|时(?=[，,：:]))|(?:每当|每次|当(?![前天]))[^，,：:；]{2,40}?(?:之?[前后]|(?=[，,：:]))",
          "每个?(?:周[一二三四五六日天末]?|天|日|月(?:[初底末]|\\d+[号日])?|季度|工作日)(?:早上|上午|中午|下午|晚上)?(?:[\\d一二三四五六七八九十]+点半?)?");

  /** "To cut a release," or anything before a colon or a dash. */
  private static final Pattern TITLE =
      Texts.pattern("to [^,:]{3,80}[,:] ", ".+?(?:：|:(?: |$|(?=\\p{IsHan}))| [—–-] )");

  private static final Pattern FRAMING =
      Texts.pattern("(?:here(?:'s| is) |this is )?(?:how (?:to|i|we) |to )", "这是|以下是|如何");

  /** Words that only point at the document or the session. */
  private static final Pattern NO_SUBJECT =
      Texts.pattern(
          "that|it|what (?:we|i|you) (?:just )?did|(?:this|these|the|our|my)(?: last| latest| current)?(?: (?:session|conversation|chat|document|file|workflow|process|steps))?",
          "(?:刚才|上面|以上|我们|当前|本次|这[个次份些]?|的){0,8}(?:会话|对话|文档|流程|操作|步骤|过程)?");

  private TitleReader() {}

  /**
   * Takes the request, the occasion and the title off a sentence, and returns the rest.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that even an order is a title
   */
  static String take(String sentence, boolean stepsFollow, Draft draft) {
    String rest = Texts.bare(sentence);
    Matcher request = REQUEST.matcher(rest);
    boolean requested = request.lookingAt();
    if (requested) {
      setTitle(Texts.captured(request), draft);
      rest = Texts.bare(rest.substring(request.end()));
    }
    rest = takeOccasion(rest, draft);
    Matcher lead = TITLE.matcher(Texts.mask(rest));
    if (draft.title.isEmpty() && lead.lookingAt() && canBeTitle(rest.substring(0, lead.end()))) {
      setTitle(rest.substring(0, lead.end()), draft);
      return takeOccasion(rest.substring(lead.end()).strip(), draft);
    }
    // With a full stop it may be an order whose verb is not listed.
    boolean isName =
        sentence.matches("(?i)(?:our|my) .*|.*[^.。]")
            && !Instructions.startsWithVerb(Instructions.withoutLead(rest))
            && rest.split(" ", -1).length < 6;
    if ((isName || ((stepsFollow || requested) && !Instructions.isSequenced(rest)))
        && draft.title.isEmpty()
        && canBeTitle(rest)) {
      setTitle(rest, draft);
      return "";
    }
    return rest;
  }

  /** After "a skill for" or "a skill that" a verb is inflected, and a title has it plain. */
  private static void setTitle(String text, Draft draft) {
    String title = Texts.without(FRAMING, Texts.bare(text));
    boolean inflected = title.matches("(?:\\w+ing|[a-z]+s) (?!for |of |and ).*");
    if (!NO_SUBJECT.matcher(title).matches()) {
      draft.title = inflected ? Instructions.withPlainVerb(title) : title;
    }
  }

  private static boolean canBeTitle(String lead) {
    String text = Texts.bare(lead);
    return text.length() <= (Texts.isChinese(text) ? LONGEST_TITLE / 3 : LONGEST_TITLE)
        && Instructions.split(text).size() == 1
        && !Instructions.isRule(text)
        && !Instructions.isConditional(text)
        && Section.labelled(text).isEmpty();
  }

  private static String takeOccasion(String text, Draft draft) {
    Matcher occasion = OCCASION.matcher(Texts.mask(text));
    if (!occasion.lookingAt()) {
      return text;
    }
    draft.add(Section.TRIGGER, Texts.lowered(text.substring(0, occasion.end())));
    return Texts.bare(text.substring(occasion.end()));
  }
}
