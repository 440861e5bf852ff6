package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads English and Chinese instructions by their verbs. A comma or "and" starts a new clause only
 * before a verb; a condition or a prohibition keeps the rest of its sentence. All texts are single
 * lines.
 */
final class Clauses {
  /** How many commas and conjunctions of a sentence are weighed; each costs its whole length. */
  private static final int MOST_JOINTS = 40;

  private static final int LONGEST_GIST = 120;
  private static final String ORDER =
      "first(?:ly| of all)?|second(?:ly)?|third(?:ly)?|then|next|after(?:wards| that| this)|finally|lastly|once (?:that's|that is) done|(?:start|begin|finish) by";
  private static final String CHINESE_ORDER =
      "首先|其次|然后|接着|接下来|随后|之后|最后(?!一)|完了|先|再|第[一二三四五六七八九十\\d]+步";

  private static final Pattern SEQUENCED =
      Prose.pattern(
          "(?:(?:and|ok|okay|now),? ){0,6}(?:" + ORDER + ")\\b",
          "(?:我们?|你)?(?:需要|要|会)?(?:" + CHINESE_ORDER + ")");
  private static final Pattern FILLER =
      Prose.pattern(
          "(?:(?:"
              + ORDER
              + "|and|but|so|also|now|just|please|basically|usually|let's|go ahead and|remember to|be sure to|(?:don't|do not) forget to"
              + "|(?:can|could|would|will) (?:you|we)|help me(?: to)?|i(?:'d| would)? (?:want|need|like) you to|(?:the (?:skill|agent)|it|you) (?:should|will|needs? to|ha(?:s|ve) to)(?! not| be\\b| have\\b))[,:]? ){1,6}",
          "(?:(?:"
              + CHINESE_ORDER
              + "|并且|并(?![发行])|同时|另外|还要|现在|顺便|麻烦|请(?![求假])|帮我|帮忙|(?:我们?|你)(?![的们])|都|一般|通常|需要|要(?![求点是])|会(?![议话员计])|就|记得|别忘了|能不能)[，,：:、 ]?){1,8}");
  private static final Pattern SUBJECT =
      Prose.pattern(
          "(?:i|we|you|it|(?:this|the) skill)(?:'ll)? (?:(?:usually|typically|normally|then|first|also|just|will|have to|need to|want to|like to|should|must) ){0,6}");
  private static final Pattern CONDITION =
      Prose.pattern(
          "(?:if|unless|otherwise|in case|when(?:ever)?|once|for (?:each|every))\\b",
          "如果|若|假如|要是|一旦|万一|否则|对于|针对|对每|遇到|.{1,14}的话|.{0,10}(?:失败|不通过|报错|超过|不一致|有问题|没问题).{0,8}[就则]");
  private static final Pattern CIRCUMSTANCE =
      Prose.pattern(
          "(?:for (?:all|any)|after|before|while|using|with|in|on|from|based on|at)\\b",
          "[^，,]*(?:[^最然]后|[^提当目]前|(?<![小工同及临按准定实耗用课])时|的时候)$|(?:根据|按照|为了)[^，,]*$");
  private static final Pattern RULE =
      Prose.pattern(
          "(?:never|always|don['’]?t|do not|avoid|under no|no (?!longer)|only|prefer|be careful|watch out|note that|remember that|keep (?:it|the|them|each|all|every)|from now on)\\b",
          "不要|不能|不得|不可|不许|不准|不用|别|禁止|严禁|切勿|切记|千万|绝不|绝对|永远|始终|必须|务必|一定|注意|避免|只能|只用|统一|一律|以后|每次都|所有");
  private static final Pattern DUTY =
      Prose.pattern(
          "\\b(?:must|mustn't|should|shouldn't|never|always|ha(?:s|ve) to|needs? (?:to|an?)|cannot|can't|not allowed)\\b",
          "^(?!确认|检查|看|判断)[^，,]*?(?:必须|务必|不要|不能|不得|不许|不准|禁止|一定要|一律|都要|应该|不超过|统一用|(?<=..)(?<![需只想主重摘纪必概])要(?![求点是素]))");
  private static final Pattern OWN_RULE =
      Prose.pattern(
          "(?:never|always|don't|do not) (?!.*\\b(?:it|them|those|that)\\b)\\S+ .*",
          "(?:注意|千万|切记|禁止|严禁|务必|一定).{4,}");
  private static final Pattern JOINT =
      Prose.pattern(
          "(?<hard> ?(?:[;；→]|->|=>) ?)|(?<comma>, (?:and |but )?|， ?|(?<=\\p{IsHan}),|、(?=再|然后)|(?<=[^，,；; ])(?=然后|接着))| and | (?=then )");
  private static final Pattern TAKES_OBJECT =
      Prose.pattern(
          "[a-z_-]+ (?:the|an?|it|them|all|each|every|any|my|our|your|their|its|this|these|those|everything|anything|me|us|both|whether|_+)(?![a-z])");
  private static final Pattern TAKES_PARTICLE =
      Pattern.compile(
          "[a-z-]+ (?:(?:to|by|for|that|up|out|in|on|with|into|as|what|which|how|if)\\b|[A-Z#@]|\\S+[./]\\w)");
  private static final Pattern STATEMENT =
      Prose.pattern(
          "\\S+(?: (?!that|what|which|who|it|there|they|everything)\\w+)? (?:is|are|was|were|must|should|has|lives?)\\b|\\S+ \\w+s (?:arrive|come|go|happen|need|take)\\b",
          "[^，,]{1,12}(?<![不但还总于要])是(?!否|不是)");
  private static final Pattern VERB_COMES_LATER =
      Pattern.compile("从|在|按|给|对|向|往|去|到|根据|通过|让|跟|和|与|逐|依次|分别|自动|手动|批量|直接|立即|为|[!-~]|.{1,10}后.");
  private static final Pattern GIST_END =
      Prose.pattern(
          "[,:;(.] | \\(| [-—–] | (?:so|because|with|using|via|by|which|that|if|unless|until|when|before|after|next to|but|and|from|in|into|on|at|as|to|for|against|under|over|per)\\b",
          "[，：；。（]");

  private Clauses() {}

  /** Splits a sentence into one clause for each action. */
  static List<String> of(String sentence) {
    String masked = Prose.mask(sentence);
    List<String> clauses = new ArrayList<>();
    Matcher joint = JOINT.matcher(masked);
    int from = 0;
    for (int seen = 0; seen < MOST_JOINTS && joint.find(); seen++) {
      String left = Prose.bare(imperative(masked.substring(from, joint.start()) + " "));
      String right = Prose.head(masked.substring(joint.end()), 200).split("[，；]", 2)[0];
      if (!left.isEmpty()
          && (joint.group("hard") != null
              || separates(left, joint.group("comma") != null, right))) {
        clauses.add(sentence.substring(from, joint.start()));
        from = joint.end();
      }
    }
    clauses.add(sentence.substring(from));
    return clauses;
  }

  private static boolean separates(String left, boolean comma, String following) {
    String right = imperative(following);
    boolean dependent = isConditional(left) || CIRCUMSTANCE.matcher(left).lookingAt();
    if (dependent && !left.matches(".*[,，就则].*")) {
      return false;
    }
    if (isSequenced(following)) {
      return comma || (left.contains(" ") && isAction(left) && isAction(right));
    }
    if (comma && isConditional(right)) {
      return Prose.isChinese(right) ? !right.startsWith("否则") : right.matches(".*(?:,| then ).*");
    }
    if (dependent || isRule(left) || RULE.matcher(right).lookingAt()) {
      return comma && !dependent && OWN_RULE.matcher(right).matches();
    }
    if (Prose.isChinese(right)) {
      return !isRule(right) && isAction(right) && !following.matches("(?:并|每[一张条项个]).*");
    }
    boolean acts =
        isPlainOrder(right) || (startsWithVerb(right) && TAKES_OBJECT.matcher(right).lookingAt());
    if (!comma) {
      return acts && isAction(left) && left.split(" ", -1).length > 2 && right.contains(" ");
    }
    // After a short order, a verb that may be a noun is taken for the next short order.
    boolean terse =
        left.matches("[^ ,]+(?: [^ ,]+){0,2}")
            && right.matches(left.contains(" ") ? "\\S+ (?!and |or )\\S.*" : ".*");
    return acts || isCommand(right) || (terse && Lexicon.isVerb(firstWord(right)));
  }

  /**
   * Returns whether an {@link #imperative} starts with a known verb that cannot be a noun there.
   */
  static boolean isPlainOrder(String order) {
    String verb = firstWord(order);
    return isAction(order)
        && !RULE.matcher(order).lookingAt()
        && (Prose.isChinese(order)
            || Lexicon.PLAIN_VERBS.contains(verb)
            || (Lexicon.isVerb(verb)
                && (TAKES_OBJECT.matcher(order).lookingAt()
                    || TAKES_PARTICLE.matcher(Prose.lowered(order)).lookingAt())));
  }

  /** Returns a clause as an order: no "then", no "please", no "I usually". */
  static String imperative(String clause) {
    String text =
        Prose.without(FILLER, clause.stripLeading())
            .replaceFirst("(?:吧|吗|好吗|就行了?|就好了?|就可以了?)[。！？]?$", "");
    String rest = plainVerb(Prose.without(SUBJECT, text));
    if (SUBJECT.matcher(text).lookingAt()) {
      boolean acts =
          startsWithVerb(rest)
              && !rest.matches("(?i)(?:do|want|need|like|have|think|hate|love|see|know|mean)s? .*");
      return acts || RULE.matcher(rest).lookingAt() ? rest : text;
    }
    // "Reads the log" is an action; "Tests are slow" is not.
    boolean acts =
        firstWord(text).endsWith("s")
            && (Lexicon.PLAIN_VERBS.contains(firstWord(rest))
                || TAKES_OBJECT.matcher(Prose.mask(text)).lookingAt())
            && !STATEMENT.matcher(text).lookingAt();
    return acts || clause.matches("(?i).{0,20}\\b(?:start|begin|finish) by .*") ? rest : text;
  }

  /** Returns "cutting a release" as an order, and leaves "testing strategy" alone. */
  static String withoutGerund(String text) {
    boolean gerund =
        text.matches("(?i)\\w+ing .*")
            && (TAKES_OBJECT.matcher(text).lookingAt()
                || Lexicon.PLAIN_VERBS.contains(firstWord(plainVerb(text))));
    return gerund ? plainVerb(text) : text;
  }

  private static String plainVerb(String text) {
    String word = firstWord(text);
    return Lexicon.verb(word)
        .filter(verb -> !verb.equals(word))
        .map(verb -> verb + text.substring(word.length()))
        .orElse(text);
  }

  /** Returns whether a clause starts with a word such as "first" or "then". */
  static boolean isSequenced(String clause) {
    return SEQUENCED.matcher(clause).lookingAt();
  }

  static boolean isConditional(String clause) {
    return CONDITION.matcher(clause).lookingAt();
  }

  /** Returns whether a clause says to do something, in any wording. */
  static boolean isAction(String clause) {
    String order = imperative(Prose.head(clause, Prose.LONGEST_SENTENCE));
    if (Prose.isChinese(order)) {
      boolean later = isConditional(order) || VERB_COMES_LATER.matcher(order).lookingAt();
      return !STATEMENT.matcher(order).lookingAt()
          && (order.matches("(?:把|将|使?用|`).{2,}")
              || Lexicon.CHINESE_VERBS.stream()
                  .anyMatch(later ? order::contains : order::startsWith));
    }
    if (isConditional(order) || CIRCUMSTANCE.matcher(order).lookingAt()) {
      return order.contains(",") || Stream.of(order.split(" ", -1)).anyMatch(Lexicon::isVerb);
    }
    String text = order.replaceFirst("(?i)^(?:always|only|[a-z]{3,}(?<!p)ly) ", "");
    return (startsWithVerb(text) || isCommand(text)) && !STATEMENT.matcher(text).lookingAt();
  }

  private static boolean startsWithVerb(String text) {
    String word = firstWord(text);
    return Lexicon.isVerb(word)
        || (word.length() > 2
            && !Lexicon.STOP_WORDS.contains(word)
            && !word.matches(".*(?:ing|ed|ly|[^s]s)|given|plus|except|across|since|otherwise")
            && TAKES_OBJECT.matcher(Prose.mask(text)).lookingAt());
  }

  private static boolean isCommand(String text) {
    return text.matches("`[^`]+`.{0,40}")
        || (Lexicon.TOOLS.contains(firstWord(text))
            && text.matches("[a-z_]+ (?!and |or |is )[a-z-].*"));
  }

  /** Returns whether an {@link #imperative} holds at every step. */
  static boolean isRule(String order) {
    return RULE.matcher(order).lookingAt()
        || (!isConditional(order)
            && (Prose.isChinese(order) || !isAction(order))
            && DUTY.matcher(Prose.mask(order)).find());
  }

  /** Returns the few words that say what a step does. */
  static String gist(String step) {
    Matcher end = GIST_END.matcher(Prose.mask(Prose.head(step, LONGEST_GIST)));
    while (end.find()) {
      String start = step.substring(0, end.start());
      if (Subject.of(start).size() >= 2
          && !start.matches(".*(?:\\b(?:sure|check|verify|confirm)|[前后时])")) {
        return start;
      }
    }
    return Prose.bare(step);
  }

  static String firstWord(String text) {
    return text.split("[ ,:;]|\\.$", 2)[0].toLowerCase(Locale.ROOT);
  }
}
