package io.skillopt.internal.watch;

import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Mentions;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.RuleBook;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A rule that an agent loads: a learned one, or an item of hand-written text.
 *
 * @param heading the one that it stands under, or empty text
 * @param sentence the one that introduces it, or empty text
 * @param adopted the rule that put it there, if skillopt did
 */
public record Watched(
    String id, String text, Path file, String heading, String sentence, Optional<Rule> adopted) {
  private static final Pattern NO_RULE = Pattern.compile("[#|><@]|```|~~~|---|===");
  private static final Pattern BEFORE =
      Pattern.compile(
          "(?i)\\bbefore (?:(?:every|each|any|a|you|you make a|creating a|making a|git) ){0,2}(commit|push)\\w*");

  /** What else a plain item or its introduction may say. Any other word may be a condition. */
  private static final Pattern FILLER =
      Pattern.compile(
          "(?i)\\b(?:always|please|you|must|make sure|be sure|remember|to|run|first|all|of|these|the|this|following"
              + "|both|two|three|four|commands?|checks?|in order|locally|your|changes|code|important)\\b|[\\p{Punct}\\s]");

  private static final Pattern LIMITING =
      Pattern.compile(
          "(?i)\\b(?:never|not|no|unless|if|when|only|for|or|optional\\w*|before)\\b|n['’]t\\b");
  private static final List<String> CODE_FILES = List.of("!*.md", "!*.txt");

  /**
   * Returns the rules of all that an agent loads, with the workflows and folder rules that were
   * adopted.
   */
  public static List<Watched> in(Workspace workspace, Documents live, RuleBook book) {
    Map<String, Watched> rules = new LinkedHashMap<>();
    for (Document document :
        Stream.concat(
                live.all(), book.in(Rule.State.LIVE).stream().map(rule -> live.of(rule.target())))
            .toList()) {
      String heading = "";
      String sentence = "";
      boolean fenced = false;
      for (String item :
          document.target().isSkill() ? List.<String>of() : document.handWrittenItems()) {
        fenced ^= item.startsWith("```") || item.startsWith("~~~");
        if (item.startsWith("#") && !fenced) {
          heading = item;
          sentence = "";
        } else if (item.endsWith(":")) {
          sentence = item;
        } else if (!fenced && !NO_RULE.matcher(item).lookingAt()) {
          add(rules, workspace, document, item, heading, sentence, book);
        }
      }
      document.rules().forEach(text -> add(rules, workspace, document, text, "", "", book));
    }
    return List.copyOf(rules.values());
  }

  private static void add(
      Map<String, Watched> rules,
      Workspace workspace,
      Document document,
      String text,
      String heading,
      String sentence,
      RuleBook book) {
    String id = book.idOf(text);
    rules.putIfAbsent(
        id,
        new Watched(
            id,
            workspace.redact(text),
            document.target().path(),
            workspace.redact(heading),
            workspace.redact(sentence),
            book.find(id).filter(rule -> rule.state() == Rule.State.LIVE)));
  }

  /** Returns the words that introduce it. */
  String lead() {
    return (heading + " " + sentence).strip();
  }

  /**
   * Returns its check. An item of a plain checklist, "run this before every commit", has one
   * without a model.
   */
  public Optional<StepCheck> check(CheckBook book) {
    CheckBook.Entry entry = book.of(id);
    boolean inherited = entry.check().isPresent() && !book.keyOf(id).equals(id);
    if (entry.settled() || inherited) {
      return entry.check();
    }
    Matcher before = BEFORE.matcher(text + " " + sentence + " " + heading);
    List<String> code = Mentions.code(text);
    if (!before.find()
        || !isPlain(Mentions.CODE.matcher(text).replaceAll(" ") + " " + sentence)
        || (!isPlain(heading) && LIMITING.matcher(heading).find())
        || code.size() != 1
        || !code.get(0).matches("[a-z][\\w./-]*(?: [\\w./:=-]+)*")
        || !(text.startsWith("`") || text.matches("(?i).*\\brun `.*"))) {
      return Optional.empty();
    }
    return Optional.of(
        new StepCheck(
            List.of(),
            List.of("git " + before.group(1).toLowerCase(Locale.ROOT)),
            List.of(),
            code,
            CODE_FILES));
  }

  private static boolean isPlain(String words) {
    return FILLER.matcher(BEFORE.matcher(words).replaceAll(" ")).replaceAll("").isEmpty();
  }
}
