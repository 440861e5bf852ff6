package io.skillopt.skills;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads English instructions by their verbs. A comma or "and" starts a new step only before a word
 * that acts as a verb there; a condition or a prohibition keeps the rest of its sentence.
 */
final class EnglishGrammar implements Grammar {
  private static final int LONGEST_GIST = 120;
  private static final String DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun|week)day";
  private static final String ORDER =
      "first(?:ly| of all)?|second(?:ly)?|third(?:ly)?|then|next|after(?:wards| that| this)|finally|lastly|last(?=,)|at the end(?=,)|once (?:that's|that is) done";
  private static final String OBJECT =
      "the|an?|it|them|all|each|every|any|my|our|your|their|its|this|these|those|everything|anything|me|us|both|whether|_+";

  private static final Pattern REQUEST =
      Prose.pattern(
          "(?:(?:please|can you|could you|help me|let's|i(?:'d| would)? (?:want|need|like)(?: you)?(?: to)?) ){0,6}"
              + "(?:(?:(?:turn|make|save|capture|convert|package) (?<turned>.{1,80}?)(?: into| as)? an? (?:new |reusable )?skill)"
              + "|(?:(?:create|make|write|build|generate|add|draft) (?:me |us )?)?(?:an? |this )?(?:new |reusable )?(?:(?<=an? |new )(?<kind>[\\w -]{1,40}?) )??skill)"
              + "(?:[:,.]|$| (?:that (?:can|will|should|helps me(?: to)?)|that|which|to help me|to|for|from|out of|of|about|so (?:that )?you can|should|will)\\b| (?=[-—–]))");
  private static final Pattern NO_SUBJECT =
      Prose.pattern(
          "(?:this|that|it|these|all (?:of )?this|what (?:we|i|you) (?:just )?did(?: today| here)?|(?:this|the|our|my|today's)(?: last| latest| current| above| following| attached)? (?:session|conversation|chat|document|doc|file|runbook|workflow|process|steps|notes))");
  private static final Pattern USE_WHEN =
      Prose.pattern(
          "(?:(?:use|run|trigger|invoke|apply) (?:it |this (?:skill )?)?|(?:it|this|this skill) (?:should |is )?(?:triggers?|runs?|applies|used|be used) )((?:when(?:ever)?|every|each time) .+|(?<=use it |use this |skill )(?:for|before|after|if) .+)");
  private static final Pattern OCCASION =
      Prose.pattern(
          "(?:when(?:ever)?|any ?time|every|each|once an?|on "
              + DAY
              + "s?|(?:at|on) the (?:end|start|beginning|first|last)|at month|before|after|daily|weekly|monthly)\\b");
  private static final Pattern SCHEDULE =
      Prose.pattern(
          "(?:every|each|on|once an?) (?:other )?(?:"
              + DAY
              + "s?(?: morning| afternoon| evening| night)?|day|morning|evening|night|week|month|quarter|sprint|year)\\b(?: at \\d[\\d:]* ?(?:am|pm)?)?");
  private static final Pattern HABIT =
      Prose.pattern(
          "(?:(?:here's|here is|this is) )?(?:what |the steps |things )?(?:(?:i|we) (?:always |usually |keep )?|to )(?:do|doing|follow)(?: this| these steps| the same(?: things?| steps)?| the following)? (?=when|every|each|before|after)");
  private static final Pattern OCCASION_END = Prose.pattern("[,:] | (?=(?:i|we) (?!say|ask))");
  private static final Pattern PURPOSE = Prose.pattern("(?:in order )?to ([^,:]{3,80})[,:] ");
  private static final Pattern HEADLINE =
      Prose.pattern(
          "(?:(?:here(?:'s| is| are)|this is|(?:the|my|our) (?:goal|aim|purpose|idea) is) )?(?:(?:how|the way) (?:to|i|we|you)(?: usually| do)? |(?:the |my |our )?(?:steps|process|workflow|procedure|checklist|routine|instructions|guide|runbook|playbook|sop)(?: for| to|:) |(?:my|our|to|for) )?");
  private static final Pattern STATEMENT =
      Prose.pattern(
          "(?:the |my |its )?(?:final |end |expected )?(input|output|result|deliverable|tool)s? (?:is|are|should be|will be|must be) (.+)|(?:it's |it is |you're |you are |we're |we are )?(done) (?:when|once) (.+)|you(?:'ll| will)? (need) (?!to )(.+)");
  private static final Pattern SEQUENCED =
      Prose.pattern(
          "(?:(?:and|ok|okay|now),? ){0,6}(?:" + ORDER + "|start by|begin by|finish by)\\b");
  private static final Pattern FILLER =
      Prose.pattern(
          "(?:(?:"
              + ORDER
              + "|and|but|so|also|now|just|please|basically|usually|typically|normally|start by|begin by|finish by|let's|go ahead and|remember to|be sure to|(?:don't|do not) forget to"
              + "|(?:can|could|would|will) you|help me(?: to)?|i(?:'d| would)? (?:want|need|like) you to|(?:the (?:skill|agent)|it|you) (?:should|will|needs? to|ha(?:s|ve) to)(?! not| be\\b| have\\b))[,:]? ){0,6}");
  private static final Pattern SUBJECT =
      Prose.pattern(
          "(?:i|we|you|they(?! should| must)|it|(?:this|the) skill)(?:'ll|'ve)? (?:(?:usually|typically|normally|then|first|also|just|will|have to|need to|want to|like to|should|must|have) ){0,6}");
  private static final Pattern ADVERB =
      Prose.pattern("(?:(?:always|only|(?!apply|reply)[a-z]{3,}ly) ){0,6}");
  private static final Pattern CONDITION =
      Prose.pattern("(?:if|unless|otherwise|in case|when(?:ever)?)\\b");
  private static final Pattern SUBORDINATE =
      Prose.pattern(
          "(?:for (?:each|every|all|any)|once|after|before|while|using|with|in|on|from|based on|at)\\b");
  private static final Pattern RULE =
      Prose.pattern(
          "(?:never|always|don['’]?t|do not|avoid|under no|no (?!longer)|only|prefer|be careful|watch out|note that|remember that|keep (?:it|the|them|each|all|every)|from now on|in (?:the )?future|going forward)\\b");
  private static final Pattern DUTY =
      Prose.pattern(
          "\\b(?:must|mustn't|should|shouldn't|never|always|ha(?:s|ve) to|needs? (?:to|an?)|cannot|can't|not allowed)\\b");
  private static final Pattern JOINT =
      Prose.pattern(
          "(?<hard> ?(?:;|->|→|=>) ?|,? (?:and )?(?=(?:then|after that|afterwards|finally|lastly)\\b)|, (?:and )?(?=next,? ))|(?<comma>, (?:and |but )?)| and ");
  private static final Pattern TAKES_OBJECT = Prose.pattern("[a-z_-]+ (?:" + OBJECT + ")(?![a-z])");
  private static final Pattern TAKES_PARTICLE =
      Pattern.compile(
          "[a-z-]+ (?:(?:to|by|for|that|up|out|in|on|with|into|as|what|which|how|if)\\b|[A-Z#@]|\\S+[./]\\w)");
  private static final Pattern PASSIVE =
      Prose.pattern(
          "(?:the \\w+(?: \\w+)?|it|they) (?:is|are|gets?) (?:then )?((?!stored|named|called|used|filed|listed|documented)\\w+ed|sent|built|run)\\b.*");
  private static final Pattern GIST_END =
      Prose.pattern(
          "[,:;(.] | \\(| [-—–] | (?:so|because|with|using|via|by|which|that|if|unless|until|when|before|after|next to|but|and|from|in|into|on|at|as|to|for|against|under|over|per)\\b");

  @Override
  public Optional<Lead> request(String sentence) {
    Matcher request = REQUEST.matcher(sentence);
    if (!request.lookingAt()) {
      return NO_SUBJECT.matcher(Prose.bare(sentence)).matches()
          ? Optional.of(new Lead("", ""))
          : Optional.empty();
    }
    String called =
        Objects.requireNonNullElse(
            request.group("turned"), Objects.toString(request.group("kind"), ""));
    String rest = Prose.bare(sentence.substring(request.end()).replaceFirst("^ ?- ", ""));
    return Optional.of(
        new Lead(
            NO_SUBJECT.matcher(called).matches() ? "" : called,
            NO_SUBJECT.matcher(rest).matches() ? "" : rest));
  }

  @Override
  public Optional<Lead> occasion(String sentence, boolean opening) {
    Matcher use = USE_WHEN.matcher(sentence);
    if (use.matches()) {
      return Optional.of(new Lead(Prose.bare(use.group(1)), ""));
    }
    Matcher habit = HABIT.matcher(sentence);
    if (opening && habit.lookingAt()) {
      return occasion(sentence.substring(habit.end()), true);
    }
    Matcher schedule = SCHEDULE.matcher(sentence);
    boolean scheduled = schedule.lookingAt();
    if (!opening
        || !(scheduled || OCCASION.matcher(sentence).lookingAt())
        || sentence.matches("(?i)(?:dai|week|month)ly [^,].*")) {
      return Optional.empty();
    }
    if (scheduled && isAction(imperative(Prose.bare(sentence.substring(schedule.end()))))) {
      return Optional.of(lead(sentence, schedule.end()));
    }
    Matcher end = OCCASION_END.matcher(Prose.mask(sentence));
    while (end.find()) {
      String rest = imperative(sentence.substring(end.end()));
      boolean enough =
          sentence.substring(0, end.start()).split(" ", -1).length > 2 || !end.group().isBlank();
      if (enough && (end.group().startsWith(":") || isAction(rest) || isRule(rest))) {
        return Optional.of(lead(sentence, end.start()));
      }
    }
    return sentence.endsWith(":")
        ? Optional.of(lead(sentence, sentence.length()))
        : Optional.empty();
  }

  private static Lead lead(String sentence, int end) {
    return new Lead(
        Prose.lowered(Prose.bare(sentence.substring(0, end))), Prose.bare(sentence.substring(end)));
  }

  @Override
  public Optional<Lead> purpose(String sentence) {
    Matcher purpose = PURPOSE.matcher(sentence);
    return purpose.lookingAt()
        ? Optional.of(new Lead(purpose.group(1), sentence.substring(purpose.end())))
        : Optional.empty();
  }

  @Override
  public String headline(String text) {
    String bare =
        Prose.without(HEADLINE, Prose.bare(text))
            .replaceFirst(
                "(?i),? (?:(?:goes |works |looks |is )?(?:basically |roughly |something )?(?:like this|as follows)|is(?: basically| roughly)?(?: this)?|runbook|playbook|guide|sop)$",
                "");
    boolean gerund =
        bare.matches("(?i)\\w+ing .*")
            && (TAKES_OBJECT.matcher(bare).lookingAt()
                || Lexicon.PLAIN_VERBS.contains(firstWord(plainVerb(bare))));
    return gerund ? plainVerb(bare) : imperative(bare);
  }

  @Override
  public Optional<Map.Entry<Part, String>> statement(String sentence) {
    if (sentence.matches("(?i)given .+")) {
      return Optional.of(Map.entry(Part.INPUTS, sentence.substring("given ".length())));
    }
    Matcher match = STATEMENT.matcher(sentence);
    if (!match.matches()) {
      return Optional.empty();
    }
    if (match.group(1) != null) {
      return Part.labelled(match.group(1)).map(part -> Map.entry(part, match.group(2)));
    }
    return Optional.of(
        match.group(3) != null
            ? Map.entry(Part.CHECKS, match.group(4))
            : Map.entry(Part.PREREQUISITES, match.group(6)));
  }

  @Override
  public List<String> clauses(String sentence) {
    String masked = Prose.mask(sentence);
    List<String> clauses = new ArrayList<>();
    Matcher joint = JOINT.matcher(masked);
    int from = 0;
    for (int seen = 0; seen < MOST_JOINTS && joint.find(); seen++) {
      String left = Prose.bare(imperative(masked.substring(from, joint.start()) + " "));
      if (!left.isEmpty()
          && separates(joint, left, Prose.head(masked.substring(joint.end()), 200))) {
        clauses.add(sentence.substring(from, joint.start()));
        from = joint.end();
      }
    }
    clauses.add(sentence.substring(from));
    return clauses;
  }

  private boolean separates(Matcher joint, String left, String following) {
    String right = imperative(following);
    boolean conditional = CONDITION.matcher(left).lookingAt();
    if (joint.group("hard") != null) {
      boolean unfinished =
          (conditional || SUBORDINATE.matcher(left).lookingAt()) && !left.contains(",");
      boolean adverb =
          joint.group().isBlank()
              && (left.matches(
                      "(?i)\\S+|.* (?:is|are|was|were|be|can|will|should|must|until|since|by)")
                  || !isAction(right));
      return joint.group().contains(";") || !(unfinished || adverb);
    }
    boolean comma = joint.group("comma") != null;
    if (comma && right.matches("(?i)(?:if|for each|for every|once|when) [^,]+(?:,| then ).*")) {
      return !conditional || left.contains(",");
    }
    if (conditional || SUBORDINATE.matcher(left).lookingAt()) {
      return false;
    }
    if (isRule(left)) {
      return comma
          && right.matches(
              "(?i)(?:never|always|don't) \\S+ \\S+ .*|the (?:\\w+ ){1,3}(?:must|should)\\b.*");
    }
    if (!isAction(left) && (!comma || left.split(" ", -1).length < 3)) {
      return false;
    }
    if (RULE.matcher(right).lookingAt()) {
      return comma
          && right.matches("(?i)(?:never|always|don't|do not) (?!.*\\b(?:it|them|those|that)\\b).*")
          && isAction(right.replaceFirst("(?i)(?:do not|\\S+) ", ""));
    }
    String verb = firstWord(right);
    boolean object = TAKES_OBJECT.matcher(right).lookingAt() && startsWithVerb(right);
    boolean particle = Lexicon.isVerb(verb) && TAKES_PARTICLE.matcher(right).lookingAt();
    if (!comma) {
      return left.split(" ", -1).length > 2
          && !left.contains(" if ")
          && (object || particle || Lexicon.PLAIN_VERBS.contains(verb))
          && right.contains(" ");
    }
    return object
        || particle
        || Lexicon.PLAIN_VERBS.contains(verb)
        || isCommand(right)
        || (Lexicon.isVerb(verb)
            && !left.contains(",")
            && right.matches("\\S+ (?!and |or )\\S.*")
            && left.split(" ", -1).length <= 3);
  }

  @Override
  public String imperative(String clause) {
    String text = Prose.without(FILLER, clause.stripLeading());
    if (clause.matches("(?i).{0,20}\\b(?:start|begin|finish) by .*")) {
      return plainVerb(text);
    }
    Matcher subject = SUBJECT.matcher(text);
    if (subject.lookingAt()) {
      String rest = text.substring(subject.end());
      boolean acts =
          startsWithVerb(plainVerb(rest))
              && !rest.matches(
                  "(?i)(?:\\w+ing|(?:do|get|take)e?s?) .*|(?:want|need|like|have|think|hate|love|see|know|mean|said|told)s? .*");
      return acts || RULE.matcher(rest).lookingAt() || rest.matches("(?:take|get)s? (?:the|an?) .*")
          ? plainVerb(rest)
          : text;
    }
    // "Reads the log" is an action; "Tests are slow" is not.
    String word = firstWord(text);
    boolean thirdPerson =
        word.endsWith("s")
            && Lexicon.verb(word)
                .filter(
                    verb ->
                        Lexicon.PLAIN_VERBS.contains(verb)
                            || TAKES_OBJECT.matcher(Prose.mask(text)).lookingAt())
                .isPresent();
    return thirdPerson
            && !text.matches(
                "\\S+ (?:are|is|must|should|can|go|happen|take|need|have|run|will)\\b.*")
        ? plainVerb(text)
        : text;
  }

  /** Puts a text's first word, if it is a verb, into its plain form. */
  static String plainVerb(String text) {
    String word = firstWord(text);
    return Lexicon.verb(word)
        .filter(verb -> !verb.equals(word))
        .map(verb -> verb + text.substring(word.length()))
        .orElse(text);
  }

  @Override
  public boolean isSequenced(String clause) {
    return SEQUENCED.matcher(clause).lookingAt();
  }

  @Override
  public boolean isAction(String clause) {
    if (clause.matches("\\S+ \\w+s (?:arrive|come|go|live|happen|need|take)\\b.*")) {
      return false; // "Refund requests arrive by mail" starts with a noun.
    }
    if (PASSIVE.matcher(clause).matches()) {
      return Lexicon.verb(PASSIVE.matcher(clause).replaceFirst("$1")).isPresent()
          || clause.contains(" then ");
    }
    if (CONDITION.matcher(clause).lookingAt() || SUBORDINATE.matcher(clause).lookingAt()) {
      return clause.contains(",") || Arrays.stream(clause.split(" ", -1)).anyMatch(Lexicon::isVerb);
    }
    String text = Prose.without(ADVERB, clause);
    return (startsWithVerb(text) || isCommand(text))
        && !text.matches(
            "\\S+(?: (?!that|what|which|who|it|there|they|everything)\\w+)? (?:is|are|was|were|must|should|has|lives?)\\b.*");
  }

  private static boolean startsWithVerb(String text) {
    String word = firstWord(text);
    return Lexicon.isVerb(word)
        || (word.length() > 2
            && !Lexicon.STOP_WORDS.contains(word)
            && !word.matches(
                ".*(?:ing|ed|ly|[^s]s)|given|plus|except|across|around|behind|since|otherwise")
            && TAKES_OBJECT.matcher(Prose.mask(text)).lookingAt());
  }

  private static boolean isCommand(String text) {
    return text.matches("`[^`]+`.{0,40}")
        || (Lexicon.TOOLS.contains(firstWord(text))
            && text.matches("[a-z_]+ (?!and |or |is )[a-z-].*"));
  }

  @Override
  public boolean isRule(String clause) {
    return RULE.matcher(clause).lookingAt()
        || (!isAction(clause) && DUTY.matcher(Prose.mask(clause)).find());
  }

  @Override
  public String gist(String step) {
    Matcher end = GIST_END.matcher(Prose.mask(Prose.head(step, LONGEST_GIST)));
    while (end.find()) {
      String start = step.substring(0, end.start());
      if (Subject.of(start).size() >= 2 && !start.matches(".*\\b(?:sure|check|verify|confirm)")) {
        return start;
      }
    }
    return Prose.bare(step);
  }

  private static String firstWord(String text) {
    return text.split("[ ,:;]|\\.$", 2)[0].toLowerCase(Locale.ROOT);
  }
}
