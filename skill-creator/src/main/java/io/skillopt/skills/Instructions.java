package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells orders from rules in English and Chinese, and cuts a series of orders apart. A sentence is
 * cut only between two orders, so one that is not understood stays whole. Texts are single lines.
 */
final class Instructions {
  /** How many commas and conjunctions of a sentence are weighed. The rest stays whole. */
  private static final int MOST_JOINTS = 40;

  private static final String NEXT =
      "(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|then|next|after(?:wards| that)|finally|lastly|start by)[ ,]+|(?:首先|其次|然后|接着|接下来|随后|之后|最后(?!一)|先|再)，?";
  private static final Pattern SEQUENCED = Texts.pattern("(?:and |我们?)?(?:" + NEXT + ")");
  private static final Pattern LEAD =
      Texts.pattern(
          "(?:"
              + NEXT
              + "|(?:and|so|also|now|please|let's|remember to|don't forget to|(?:can|could|would) (?:you|we)|i|we),? "
              + "|并且|现在|麻烦|请(?![求假])|帮我|我们?|记得){1,6}");
  private static final Pattern COMMA = Pattern.compile("[,;] (?:and )?|[，；、] ?|(?<=\\p{IsHan}),");
  private static final Pattern JOINT =
      Pattern.compile("(?<arrow> ?→ ?| -> )|(?<comma>" + COMMA + ")| and | (?=then )");
  private static final Pattern CONDITION =
      Texts.pattern(
          "(?:if|unless|otherwise|when(?:ever)?|once|for (?:each|every))\\b",
          "如果|若|要是|一旦|万一|否则|对于|对每|[^，,]*(?:的话|的时候)(?:[，,]|$)");
  private static final Pattern RULE =
      Texts.pattern(
          "(?:never|always|don['’]?t(?! forget)|do not|avoid|only|prefer|from now on)\\b(?!-)",
          "别|切勿|永远|始终|注意|避免|只能|只用|以后|每次都");
  private static final Pattern DUTY =
      Texts.pattern(
          "\\b(?:must|should|never|always|ha(?:s|ve) to|cannot)\\b(?!-)",
          "^(?!确认|检查|判断)[^，,]*?(?:必须|务必|不要|不能|不得|禁止|严禁|一定要|一律|应该)");

  /** What follows a word and shows it to be a verb. Underscores are masked code. */
  private static final Pattern OBJECT =
      Texts.pattern(
          "[a-z-]+ (?:the|an?|it|them|all|each|every|any|my|our|your|their|its|this|these|(?:every|any)thing|me|us|_+)(?![a-z])");

  private static final Pattern PARTICLE =
      Pattern.compile(
          "\\S+(?:$|,| (?:(?:to|by|for|from|that|up|out|in|on|with|into|as|if)\\b|[A-Z#@]|\\S+[./]\\w))");
  private static final Pattern VERB_COMES_LATER =
      Pattern.compile("把|将|使?用|从|在|按|给|对|向|去|到|根据|通过|跟|逐|依次|[!-~]|.{1,12}[就则后].");

  private Instructions() {}

  /** Splits a sentence into one clause for each action. */
  static List<String> split(String sentence) {
    String masked = Texts.mask(sentence);
    // "Open questions" in a list of things is a thing.
    boolean series =
        COMMA
            .splitAsStream(masked)
            .limit(MOST_JOINTS)
            .map(Instructions::withoutLead)
            .allMatch(piece -> startsWithVerb(piece) || isRule(piece));
    List<String> clauses = new ArrayList<>();
    Matcher joint = JOINT.matcher(masked);
    int from = 0;
    for (int seen = 0; seen < MOST_JOINTS && joint.find(); seen++) {
      String left = withoutLead(masked.substring(from, joint.start()));
      String right = Texts.head(masked.substring(joint.end()), 200);
      if (joint.group("arrow") != null
          || separates(left, joint.group("comma") != null, right, series)) {
        clauses.add(sentence.substring(from, joint.start()));
        from = joint.end();
      }
    }
    clauses.add(sentence.substring(from));
    return clauses;
  }

  /** A condition or a prohibition keeps all that it governs. */
  private static boolean separates(String left, boolean comma, String right, boolean series) {
    if (isConditional(left) || isRule(left) || LEAD.matcher(left + " ").matches()) {
      return false;
    }
    if (isSequenced(right)) {
      return true;
    }
    String next = withoutLead(right);
    boolean hasObject = startsWithVerb(next) && OBJECT.matcher(next).lookingAt();
    // "Look up and update the record" is one action.
    return startsWithVerb(left)
        && (comma ? series || hasObject : hasObject && left.split(" ", -1).length > 2);
  }

  /** Returns a clause without "then", "please" or "I", if an order or a rule is left. */
  static String withoutLead(String clause) {
    String text = Texts.bare(clause);
    String rest = Texts.without(LEAD, text);
    // "Reads the log" is an order, and "tests are slow" is not.
    if (OBJECT.matcher(Texts.mask(rest)).lookingAt()) {
      rest = withPlainVerb(rest);
    }
    return startsWithVerb(rest) || isConditional(rest) || RULE.matcher(rest).lookingAt()
        ? rest
        : text;
  }

  /** Returns a text with its first word in the plain form, if that is a known verb. */
  static String withPlainVerb(String text) {
    String word = firstWord(text);
    return WordLists.verb(word)
        .filter(verb -> !verb.equals(word))
        .map(verb -> verb + text.substring(word.length()))
        .orElse(text);
  }

  /** Returns whether a text starts with code, or with a word that may be a verb there. */
  static boolean startsWithVerb(String text) {
    if (Texts.isChinese(text)) {
      return WordLists.CHINESE_VERBS.stream()
          .anyMatch(VERB_COMES_LATER.matcher(text).lookingAt() ? text::contains : text::startsWith);
    }
    return (WordLists.isVerb(firstWord(text)) || text.matches("[`_].*"))
        && !text.matches("\\S+(?: (?!that|what|it)\\w+)? (?:is|are|was|must|should|has) .*");
  }

  /** Returns whether a text starts with a known verb that cannot be a noun there. */
  static boolean isOrder(String text) {
    String verb = firstWord(text);
    // In "build and deploy" the second word tells what the first is.
    String last = text.replaceFirst("^\\S+ (?:and|\\+) ", "");
    return startsWithVerb(text)
        && !isRule(text)
        && (Texts.isChinese(text)
            || WordLists.PLAIN_VERBS.contains(verb)
            || WordLists.PLAIN_VERBS.contains(firstWord(last))
            || (WordLists.isVerb(verb)
                && (OBJECT.matcher(last).lookingAt() || PARTICLE.matcher(last).lookingAt())));
  }

  /** Returns whether a text holds at every step. */
  static boolean isRule(String text) {
    return RULE.matcher(text).lookingAt()
        || (!isConditional(text)
            && (Texts.isChinese(text) || !startsWithVerb(text))
            && DUTY.matcher(Texts.mask(text)).find());
  }

  /** Returns whether a clause starts with a word such as "first" or "then". */
  static boolean isSequenced(String clause) {
    return SEQUENCED.matcher(clause).lookingAt();
  }

  static boolean isConditional(String clause) {
    return CONDITION.matcher(clause).lookingAt();
  }

  private static String firstWord(String text) {
    return text.split("[ ,:;]|\\.$", 2)[0].toLowerCase(Locale.ROOT);
  }
}
