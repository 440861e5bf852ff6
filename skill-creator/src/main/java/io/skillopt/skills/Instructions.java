package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts an English or Chinese sentence into its orders. A comma or "and" is cut only between two
 * orders, so a condition or a prohibition keeps what it governs, and a sentence that is not
 * understood stays whole. All texts are single lines.
 */
final class Instructions {
  /** How many commas and conjunctions of a sentence are weighed. The rest stays whole. */
  private static final int MOST_JOINTS = 40;

  /** How much of a clause is read to tell what it is. */
  private static final int OPENING = 200;

  private static final String NEXT =
      "first(?:ly| of all)?|second(?:ly)?|third(?:ly)?|then|next|after(?:wards| that| this)|finally|lastly|(?:start|begin|finish) by";
  private static final String CHINESE_NEXT = "首先|其次|然后|接着|接下来|随后|之后|最后(?!一)|先|再";
  private static final Pattern SEQUENCED =
      Texts.pattern("(?:and )?(?:" + NEXT + ")[ ,]", "(?:我们?|你)?(?:" + CHINESE_NEXT + ")");
  private static final Pattern FILLER =
      Texts.pattern(
          "(?:(?:"
              + NEXT
              + "|and|but|so|also|now|just|please|let's|go ahead and|remember to|(?:don't|do not) forget to|(?:can|could|would) (?:you|we)|help me(?: to)?|i(?:'d| would)? (?:want|need|like) you to"
              + "|(?:i|we|you|it)(?: usually| will| should| needs? to)?),? ){1,6}",
          "(?:(?:" + CHINESE_NEXT + "|并且|同时|另外|现在|麻烦|请(?![求假])|帮我|我们?|你|需要|记得|别忘了)[，, ]?){1,6}");
  private static final Pattern JOINT =
      Texts.pattern(
          "(?<hard> ?(?:[;；→]|->|=>) ?)|(?<comma>, (?:and )?|[，、] ?|(?<=\\p{IsHan}),)| and | (?=then )");
  private static final Pattern COMMA = Pattern.compile(", |[，、]");
  private static final Pattern CONDITION =
      Texts.pattern(
          "(?:if|unless|otherwise|in case|when(?:ever)?|once|for (?:each|every))\\b",
          "如果|若|假如|要是|一旦|万一|否则|对于|对每|遇到|[^，,]*(?:的话|的时候|[^最然]后|之前)(?:[，,]|$)");
  private static final Pattern RULE =
      Texts.pattern(
          "(?:never|always|don['’]?t|do not|avoid|no (?!longer)|only|prefer|be careful|note that|keep (?:it|the|them)|from now on)\\b(?!-)",
          "别|不用|不可|切勿|切记|千万|永远|始终|注意|避免|只能|只用|统一|以后|每次都");
  private static final Pattern DUTY =
      Texts.pattern(
          "\\b(?:must|mustn't|should|shouldn't|never|always|ha(?:s|ve) to|cannot|can't|not allowed)\\b(?!-)",
          "^(?!确认|检查|判断)[^，,]*?(?:必须|务必|不要|不能|不得|不许|不准|禁止|严禁|一定要|一律|都要|应该)");
  private static final Pattern TAKES_OBJECT =
      Texts.pattern(
          "[a-z-]+ (?:the|an?|it|them|all|each|every|any|my|our|your|their|its|this|these|those|everything|anything|me|us|both|whether|_+)(?![a-z])");
  private static final Pattern TAKES_PARTICLE =
      Pattern.compile(
          "\\S+(?:$|,| (?:(?:and|to|by|for|from|that|up|out|in|on|with|into|as|what|which|how|if)\\b|[A-Z#@]|\\S+[./]\\w))");
  private static final Pattern STATEMENT =
      Texts.pattern(
          "\\S+(?: (?!that|what|which|who|it|there|they|everything)\\w+)? (?:is|are|was|were|must|should|has)\\b",
          "[^，,]{1,12}(?<![不但还总于要])是(?!否|不是)");
  private static final Pattern VERB_COMES_LATER =
      Pattern.compile("把|将|使?用|从|在|按|给|对|向|去|到|根据|通过|跟|和|逐|依次|分别|自动|手动|批量|[!-~]|.{1,12}[就则后].");

  private Instructions() {}

  /** Splits a sentence into one clause for each action. */
  static List<String> of(String sentence) {
    String masked = Texts.mask(sentence);
    // "Open questions" in a list of things is a thing.
    boolean allVerbs =
        COMMA
            .splitAsStream(masked)
            .limit(MOST_JOINTS)
            .map(Instructions::order)
            .allMatch(piece -> hasVerb(piece) || isRule(piece));
    List<String> clauses = new ArrayList<>();
    Matcher joint = JOINT.matcher(masked);
    int from = 0;
    for (int seen = 0; seen < MOST_JOINTS && joint.find(); seen++) {
      String left = order(masked.substring(from, Math.min(joint.start(), from + OPENING)));
      String right =
          masked.substring(joint.end(), Math.min(masked.length(), joint.end() + OPENING));
      if (joint.group("hard") != null
          || separates(left, joint.group("comma") != null, right, allVerbs)) {
        clauses.add(sentence.substring(from, joint.start()));
        from = joint.end();
      }
    }
    clauses.add(sentence.substring(from));
    return clauses;
  }

  private static boolean separates(String left, boolean comma, String following, boolean allVerbs) {
    if (isConditional(left) || FILLER.matcher(left + " ").matches()) {
      return false;
    }
    if (comma && isSequenced(following)) {
      return true;
    }
    if (!hasVerb(left) || isRule(left)) {
      return false;
    }
    String right = order(following);
    if (Texts.isChinese(right)) {
      return isConditional(right) || isRule(right) || (allVerbs && hasVerb(right));
    }
    boolean hasObject = hasVerb(right) && TAKES_OBJECT.matcher(right).lookingAt();
    if (comma) {
      return hasObject
          || (allVerbs && hasVerb(right))
          || right.matches("(?i)(?:never|always) (?!.*\\b(?:it|them)\\b).*|if .*, .*");
    }
    // "Look up and update the record" is one action.
    return left.split(" ", -1).length > 2
        && (hasObject || (allVerbs && right.contains(" ") && isOrder(right)));
  }

  /** Returns a clause without "then", "please" or "I usually", if an order or a rule is left. */
  static String order(String clause) {
    String text = Texts.bare(clause);
    String rest = Texts.without(FILLER, text);
    // "Reads the log" is an order, and "tests are slow" is not.
    if (TAKES_OBJECT.matcher(Texts.mask(rest)).lookingAt()) {
      rest = plainVerb(rest);
    }
    return hasVerb(rest) || isConditional(rest) || RULE.matcher(rest).lookingAt() ? rest : text;
  }

  /** Returns a text with its first word in the plain form, if that is a known verb. */
  static String plainVerb(String text) {
    String word = firstWord(text);
    return WordLists.verb(word)
        .filter(verb -> !verb.equals(word))
        .map(verb -> verb + text.substring(word.length()))
        .orElse(text);
  }

  /** Returns whether a text starts with a command, or with a word that may be a verb there. */
  static boolean hasVerb(String text) {
    if (STATEMENT.matcher(text).lookingAt()) {
      return false;
    }
    if (Texts.isChinese(text)) {
      return WordLists.CHINESE_VERBS.stream()
          .anyMatch(VERB_COMES_LATER.matcher(text).lookingAt() ? text::contains : text::startsWith);
    }
    String word = firstWord(text);
    boolean unlisted =
        !WordLists.STOP_WORDS.contains(word)
            && !word.matches(".*(?:ing|ed|ly|[^s]s)|given|except|across|since|otherwise")
            && TAKES_OBJECT.matcher(Texts.mask(text)).lookingAt();
    boolean command = text.matches("[`_].*|[a-z_]+ (?!and |or )[a-z-].*");
    return WordLists.isVerb(word)
        || unlisted
        || (command && (WordLists.TOOLS.contains(word) || word.matches("[`_].*")));
  }

  /** Returns whether a text starts with a known verb that cannot be a noun there. */
  static boolean isOrder(String text) {
    String verb = firstWord(text);
    return hasVerb(text)
        && !isRule(text)
        && (Texts.isChinese(text)
            || WordLists.PLAIN_VERBS.contains(verb)
            || (WordLists.isVerb(verb)
                && (TAKES_OBJECT.matcher(text).lookingAt()
                    || TAKES_PARTICLE.matcher(text).lookingAt())));
  }

  /** Returns whether a text holds at every step. */
  static boolean isRule(String text) {
    return RULE.matcher(text).lookingAt()
        || (!isConditional(text)
            && (Texts.isChinese(text) || !hasVerb(text))
            && DUTY.matcher(Texts.mask(text)).find());
  }

  /** Returns whether a clause starts with a word such as "first" or "then". */
  static boolean isSequenced(String clause) {
    return SEQUENCED.matcher(clause).lookingAt();
  }

  /** Returns whether "first" or "next" only qualifies a noun, as in "next release". */
  static boolean isOrdinalName(String text) {
    String rest = text.substring(text.indexOf(' ') + 1);
    return text.matches("(?i)(?:first|second|third|next) .*")
        && !WordLists.STOP_WORDS.contains(firstWord(rest))
        && !(rest.contains(" ") && hasVerb(rest));
  }

  static boolean isConditional(String clause) {
    return CONDITION.matcher(clause).lookingAt();
  }

  private static String firstWord(String text) {
    return text.split("[ ,:;]|\\.$", 2)[0].toLowerCase(Locale.ROOT);
  }
}
