package io.skillopt.skills;

import io.skillopt.skills.Grammar.Lead;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts the sentences of running text into a draft, keeping the writer's words. */
final class ProseReader {
  private static final Pattern COLON = Pattern.compile("：|:(?: |$|(?=\\p{IsHan}))| [—–-] ");
  private static final Pattern NUMBER =
      Prose.pattern(
          "(?:^|(?<=[\\s:：；;，,。]))(?:[(（]?(\\d{1,2})(?:[)）、]|\\.(?!\\d))|step (\\d{1,2})[:.]) ?|[①-⑩]");
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;，；、] ?(?:and )?| and |和");
  private static final Pattern NAMED =
      Prose.pattern(
          "(?:(?<=skill) (?:called|named)|(?:^|(?<=[.] ))(?:call|name) it|[，,]?(?:名字叫|名字是|名为|命名为|叫做)) ?[\"'`“]?([a-z0-9][\\w-]*)[\"'`”]?[.。]?");
  private static final Pattern CHAT =
      Prose.pattern("(?:thanks|thank you|that's (?:it|all)|hi|hello|谢谢|就这样|就这些|你好)\\W*");

  private static final Pattern IF_IT_FAILS =
      Prose.pattern(
          "(?:if|when|如果|若|万一)([^,，]{0,60}?)(?:\\b(?:fails?|failed|breaks?|errors?|goes wrong|times out)\\b|失败|报错|出错|不通过)");
  private static final Pattern WHOLE_JOB =
      Prose.pattern(
          "(?:deploy|release|cut|ship|prepare|onboard|set up|handle|triage|publish|migrate|review|rotate|process|investigate|debug|refund|upgrade|reconcile|summari[sz]e|translate|write|generate)(?: \\S+){1,5}|(?:部署|发布|处理|排查|整理|审查|写|生成).{2,10}");

  private final Draft draft;

  ProseReader(Draft draft) {
    this.draft = draft;
  }

  /**
   * Reads a text's first paragraph, which may say what the workflow is and when it applies.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that its first action is a headline
   */
  void readOpening(String paragraph, boolean stepsFollow) {
    String text = takeName(Prose.oneLine(paragraph));
    List<String> numbered = numbered(text);
    List<String> sentences = Prose.sentences(numbered.get(0));
    for (int i = 0; i < sentences.size(); i++) {
      String sentence = sentences.get(i);
      if (i == 0
          || (draft.headline.isEmpty() && !draft.has(Part.STEPS) && draft.intro.isEmpty())
          || isOccasion(sentence)) {
        String next = i + 1 < sentences.size() ? sentences.get(i + 1) : "";
        boolean announced =
            stepsFollow
                || (!next.isEmpty()
                    && !Grammar.of(next).isSequenced(next)
                    && !Grammar.of(next).isRule(next)
                    && WHOLE_JOB.matcher(Prose.bare(sentence)).matches())
                || numbered.size() > 1
                || next.matches("(?i)(?:first|start by|steps?|首先|先|第一步|步骤).*");
        sentence = takeOpening(sentence, announced);
      }
      readSentence(sentence);
    }
    readNumbered(numbered);
  }

  private boolean isOccasion(String sentence) {
    return !draft.has(Part.STEPS)
        && !draft.has(Part.TRIGGER)
        && Grammar.of(sentence).occasion(sentence, true).isPresent();
  }

  void read(String paragraph) {
    List<String> numbered = numbered(Prose.oneLine(paragraph));
    Prose.sentences(numbered.get(0)).forEach(this::readSentence);
    readNumbered(numbered);
  }

  private void readNumbered(List<String> numbered) {
    for (String item : numbered.subList(1, numbered.size())) {
      List<String> sentences = Prose.sentences(item);
      if (!sentences.isEmpty()) {
        String step = sentences.get(0).replaceFirst(",? (?:and|then|and then)$", "");
        draft.add(Part.STEPS, Prose.sentence(Grammar.of(step).imperative(step)));
        sentences.stream().skip(1).forEach(this::readSentence);
      }
    }
  }

  /** Splits "intro 1) this 2) that" into the intro and the items, if the numbers count from one. */
  private static List<String> numbered(String text) {
    List<String> pieces = new ArrayList<>();
    Matcher number = NUMBER.matcher(Prose.mask(text));
    int from = 0;
    while (number.find()) {
      String digits = number.group(1) != null ? number.group(1) : number.group(2);
      if (digits == null || Integer.parseInt(digits) == pieces.size() + 1) {
        pieces.add(text.substring(from, number.start()).strip());
        from = number.end();
      }
    }
    pieces.add(text.substring(from));
    return pieces.size() > 2 ? pieces : List.of(text);
  }

  private String takeName(String text) {
    Matcher named = NAMED.matcher(text);
    if (!named.find()) {
      return text;
    }
    draft.name = Naming.slug(named.group(1));
    return named.replaceFirst(
        named.group().startsWith(" ") && named.group().endsWith(".") ? "." : "");
  }

  /** Takes the request, the occasion and the headline off a sentence, and returns the rest. */
  private String takeOpening(String sentence, boolean announced) {
    Grammar grammar = Grammar.of(sentence);
    if (label(sentence).isPresent()) {
      return sentence;
    }
    Optional<Lead> request = grammar.request(sentence);
    request.ifPresent(found -> setHeadline(found.lead()));
    String rest = takeOccasion(request.map(Lead::rest).orElse(sentence));
    Optional<Lead> lead = grammar.purpose(rest).or(heading(rest, grammar));
    if (lead.isPresent()) {
      setHeadline(lead.get().lead());
      return takeOccasion(lead.get().rest());
    }
    String order = grammar.imperative(rest);
    boolean alone =
        grammar.clauses(rest).size() == 1 && !grammar.isSequenced(rest) && !grammar.isRule(order);
    boolean names = announced || request.isPresent() || !grammar.isAction(order);
    if (alone
        && names
        && draft.headline.isEmpty()
        && rest.length() <= (Prose.isChinese(rest) ? 40 : 110)
        && grammar.statement(rest).isEmpty()) {
      setHeadline(rest);
      return "";
    }
    return rest;
  }

  private static Supplier<Optional<Lead>> heading(String sentence, Grammar grammar) {
    return () ->
        colon(sentence)
            .filter(
                found ->
                    found.lead().length() <= 90
                        && Part.labelled(found.lead()).isEmpty()
                        && grammar.clauses(found.lead()).size() == 1
                        && !grammar.isSequenced(found.lead()));
  }

  private String takeOccasion(String sentence) {
    Optional<Lead> occasion = Grammar.of(sentence).occasion(sentence, true);
    occasion.ifPresent(found -> draft.add(Part.TRIGGER, found.lead()));
    return occasion.map(Lead::rest).orElse(sentence);
  }

  private void setHeadline(String text) {
    String headline = Grammar.of(text).headline(text.replace("**", ""));
    if (headline.isEmpty()
        || headline.matches(
            "(?i)(?:do )?(?:this|the following)(?: steps)?|follow these steps|(?:按|做)?(?:以下|下面|如下)的?(?:步骤|流程|事情?)?")) {
      return;
    }
    if (draft.headline.isEmpty()) {
      draft.headline = headline;
    } else if (Subject.coverage(headline, draft.headline) < 1) {
      draft.intro.add(Prose.sentence(text));
    }
  }

  private static Optional<Lead> colon(String sentence) {
    Matcher colon = COLON.matcher(Prose.mask(sentence));
    return colon.find()
        ? Optional.of(
            new Lead(sentence.substring(0, colon.start()), sentence.substring(colon.end()).strip()))
        : Optional.empty();
  }

  /** Returns the section that a text such as "Output: a CSV file" names, and what it says. */
  static Optional<Map.Entry<Part, String>> label(String sentence) {
    return colon(sentence.replaceFirst("^\\*\\*([^*]{1,30})\\*\\*", "$1"))
        .flatMap(found -> Part.labelled(found.lead()).map(part -> Map.entry(part, found.rest())));
  }

  /** Adds what was said about one section. */
  void add(Part part, String text) {
    String bare = Prose.bare(text);
    if (bare.isEmpty()) {
      return;
    }
    switch (part) {
      case STEPS -> {
        int before = draft.items(Part.STEPS).size();
        for (String sentence : Prose.sentences(bare)) {
          Grammar grammar = Grammar.of(sentence);
          grammar.clauses(sentence).forEach(clause -> readClause(clause, grammar, true));
        }
        if (draft.items(Part.STEPS).size() == before) {
          draft.add(part, Prose.sentence(bare));
        }
      }
      case TOOLS -> Prose.split(bare, LIST_SEPARATOR).forEach(tool -> draft.add(part, tool));
      case TRIGGER ->
          draft.add(
              part,
              Grammar.of(bare).occasion(bare, false).map(Lead::lead).orElse(Prose.lowered(bare)));
      default -> draft.add(part, Prose.sentence(bare));
    }
  }

  private void readSentence(String sentence) {
    if (Prose.bare(sentence).isEmpty() || CHAT.matcher(sentence).matches()) {
      return;
    }
    if (sentence.matches("(?:\\S+ ){0,3}[A-Za-z]+\\?")
        && !Grammar.of(sentence).isAction(Grammar.of(sentence).imperative(Prose.bare(sentence)))) {
      return; // A heading in the form of a question.
    }
    Grammar grammar = Grammar.of(sentence);
    Optional<Map.Entry<Part, String>> labelled = label(sentence);
    Optional<Lead> occasion = grammar.occasion(sentence, false);
    if (labelled.isPresent()) {
      List<String> pieces =
          Prose.split(
              labelled.get().getValue(), Pattern.compile("[;；，,] ?(?=[^;；，,:：]{2,12}[:：])"));
      pieces.stream().findFirst().ifPresent(first -> add(labelled.get().getKey(), first));
      pieces.stream().skip(1).forEach(this::readSentence);
    } else if (occasion.isPresent()) {
      draft.add(Part.TRIGGER, occasion.get().lead());
    } else if (grammar.request(sentence).filter(request -> request.rest().isEmpty()).isEmpty()) {
      List<String> clauses = grammar.clauses(sentence);
      boolean sequence =
          clauses.size() > 1
              && (clauses.size() > 2
                  || clauses.stream().anyMatch(grammar::isSequenced)
                  || sentence.contains("->")
                  || sentence.contains("→"));
      clauses.forEach(clause -> readClause(clause, grammar, sequence));
    }
  }

  private void readClause(String clause, Grammar grammar, boolean inSequence) {
    String order = Prose.bare(grammar.imperative(clause));
    if (order.isEmpty()) {
      return;
    }
    Optional<Map.Entry<Part, String>> statement = label(order).or(() -> grammar.statement(order));
    Optional<Draft.Item> step = draft.last(Part.STEPS);
    boolean ordered =
        grammar.isSequenced(clause) || (inSequence && order.matches("(?i)(?:always|必须|务必|一定).*"));
    if (statement.isPresent() && statement.get().getKey() != Part.STEPS) {
      add(statement.get().getKey(), statement.get().getValue());
    } else if (grammar.isRule(order) && !ordered) {
      draft.add(Part.RULES, Prose.sentence(order.replaceFirst("^注意[，,]?(?=.{4})", "")));
    } else if (order.matches("(?i)(?:otherwise|if not|if so|否则).*") && step.isPresent()) {
      continueStep(step.get(), order);
    } else if (!ordered && step.isPresent() && IF_IT_FAILS.matcher(order).lookingAt()) {
      addRecovery(order, step.get());
    } else if (grammar.isAction(order) || ordered || inSequence) {
      draft.add(Part.STEPS, Prose.sentence(order));
    } else if (step.isPresent()) {
      continueStep(step.get(), clause);
    } else {
      draft.intro.add(Prose.sentence(clause));
    }
  }

  /**
   * People often say last what to do if an early step fails. As a last step it would be too late.
   */
  private void addRecovery(String clause, Draft.Item previous) {
    Set<String> subject =
        Subject.of(IF_IT_FAILS.matcher(clause).results().findFirst().orElseThrow().group(1))
            .keySet();
    Optional<Draft.Item> step =
        subject.isEmpty() && clause.matches("(?i)\\S+ (?:it|that|this) .*")
            ? Optional.of(previous)
            : draft.items(Part.STEPS).stream()
                .filter(
                    each -> subject.stream().anyMatch(each.text.toLowerCase(Locale.ROOT)::contains))
                .findFirst();
    step.ifPresentOrElse(
        found -> continueStep(found, clause),
        () -> draft.add(Part.FAILURE, Prose.sentence(clause)));
  }

  private static void continueStep(Draft.Item step, String clause) {
    if (step.detail.isEmpty()) {
      step.text += (step.text.endsWith("。") ? "" : " ") + Prose.sentence(clause);
    } else {
      step.detail.addAll(List.of("", Prose.sentence(clause)));
    }
  }
}
