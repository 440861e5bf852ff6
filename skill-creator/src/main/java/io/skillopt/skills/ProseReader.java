package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts the sentences of running text into a draft, keeping the writer's words. */
final class ProseReader {
  private static final Pattern NUMBER =
      Prose.pattern(
          "(?:^|(?<=[\\s:：；;，,。]))(?:[(（]?(\\d{1,2})(?:[)）、]|\\.(?!\\d))|step (\\d{1,2})[:.]) ?|[①-⑩]");
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;，；、] ?(?:and )?| and |和");
  private static final Pattern NAMED =
      Prose.pattern(
          "(?:(?<=skill) (?:called|named)|(?:^|(?<=[.] ))(?:call|name) it|[，,]?(?:名字叫|名字是|名为|命名为|叫做)) ?[\"'`“]?([a-z0-9][\\w-]*)[\"'`”]?[.。]?");
  private static final Pattern CHAT =
      Prose.pattern("(?:thanks|thank you|that's (?:it|all)|hi|hello|谢谢|就这样|就这些|你好)\\W*");
  private static final Pattern STATEMENT =
      Prose.pattern(
          "(?:(?:the |my |its )?(?:final |end |expected )?(input|output|result|deliverable|tool)s? (?:is|are|should be|will be|must be) |(?:it's |it is |you're |you are |we're |we are )?(done) (?:when|once) |(you(?:'ll| will)? need) (?!to )|(given) )",
          "(?:最终|最后)?的?(输入|输出|产出|结果|工具|前提|完成标准)(?:是|为|包括|有)");

  /** People often say last what to do if an early step fails. As a last step it is too late. */
  private static final Pattern IF_IT_FAILS =
      Prose.pattern(
          "(?:if|when) (?!it |that |this )[^,]{0,60}?\\b(?:fails?|failed|breaks?|errors?|goes wrong|times out)\\b",
          "(?:如果|若|万一)[^,，]{0,60}?(?:失败|报错|出错|不通过)");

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
      String next = i + 1 < sentences.size() ? sentences.get(i + 1) : "";
      boolean announced =
          stepsFollow
              || numbered.size() > 1
              || next.matches("(?i)(?:first|start by|steps?|首先|先|第一步|步骤).*")
              || (!next.isEmpty()
                  && !Clauses.isRule(next)
                  && !Clauses.isSequenced(next)
                  && WHOLE_JOB.matcher(Prose.bare(sentence)).matches());
      boolean opens = (i == 0 || !draft.has(Part.STEPS)) && label(sentence).isEmpty();
      readSentence(opens ? takeOpening(sentence, announced) : sentence);
    }
    readNumbered(numbered);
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
        draft.add(Part.STEPS, Prose.sentence(Clauses.imperative(step)));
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
    Optional<Lead> request = Lead.request(sentence);
    request.ifPresent(found -> setHeadline(found.lead()));
    String rest = takeOccasion(request.map(Lead::rest).orElse(sentence));
    Optional<Lead> lead =
        Lead.purpose(rest).or(() -> Lead.colon(rest).filter(found -> isHeadline(found.lead())));
    if (lead.isPresent()) {
      setHeadline(lead.get().lead());
      return takeOccasion(lead.get().rest());
    }
    if ((announced || request.isPresent() || !Clauses.isAction(rest))
        && draft.headline.isEmpty()
        && isHeadline(rest)
        && !Clauses.isRule(Clauses.imperative(rest))) {
      setHeadline(rest);
      return "";
    }
    return rest;
  }

  private static boolean isHeadline(String text) {
    return text.length() <= (Prose.isChinese(text) ? 40 : 110)
        && Clauses.of(text).size() == 1
        && !Clauses.isSequenced(text)
        && Part.labelled(text).isEmpty()
        && !STATEMENT.matcher(text).lookingAt();
  }

  private String takeOccasion(String sentence) {
    Optional<Lead> occasion = Lead.occasion(sentence);
    occasion.ifPresent(found -> draft.add(Part.TRIGGER, found.lead()));
    return occasion.map(Lead::rest).orElse(sentence);
  }

  private void setHeadline(String text) {
    String headline = Lead.headline(text);
    if (draft.headline.isEmpty()) {
      draft.headline = headline;
    } else if (Subject.coverage(headline, draft.headline) < 1) {
      draft.intro.add(Prose.sentence(text));
    }
  }

  /** Returns the section that a text such as "Output: a CSV file" names, and what it says. */
  static Optional<Map.Entry<Part, String>> label(String sentence) {
    return Lead.colon(sentence.replaceFirst("^\\*\\*([^*]{1,30})\\*\\*", "$1"))
        .flatMap(found -> Part.labelled(found.lead()).map(part -> Map.entry(part, found.rest())));
  }

  /** Adds what was said about one section. */
  void add(Part part, String text) {
    String bare = Prose.bare(text);
    if (bare.isEmpty()) {
      return;
    }
    switch (part) {
      case STEPS ->
          Prose.sentences(bare).stream()
              .flatMap(sentence -> Clauses.of(sentence).stream())
              .forEach(clause -> readClause(clause, true));
      case TOOLS -> Prose.split(bare, LIST_SEPARATOR).forEach(tool -> draft.add(part, tool));
      case TRIGGER -> draft.add(part, Lead.useWhen(bare).orElse(Prose.lowered(bare)));
      default -> draft.add(part, Prose.sentence(bare));
    }
  }

  private void readSentence(String sentence) {
    if (Prose.bare(sentence).isEmpty() || CHAT.matcher(sentence).matches()) {
      return;
    }
    Optional<Map.Entry<Part, String>> labelled = label(sentence);
    if (labelled.isPresent()) {
      List<String> pieces =
          Prose.split(
              labelled.get().getValue(), Pattern.compile("[;；，,] ?(?=[^;；，,:：]{2,12}[:：])"));
      pieces.stream().findFirst().ifPresent(first -> add(labelled.get().getKey(), first));
      pieces.stream().skip(1).forEach(this::readSentence);
    } else if (Lead.useWhen(sentence).isPresent()) {
      add(Part.TRIGGER, sentence);
    } else if (Lead.request(sentence).filter(request -> request.rest().isEmpty()).isEmpty()) {
      List<String> clauses = Clauses.of(sentence);
      clauses.forEach(clause -> readClause(clause, clauses.size() > 1));
    }
  }

  private static Optional<Map.Entry<Part, String>> statement(String clause) {
    Matcher match = STATEMENT.matcher(clause);
    return match.lookingAt()
        ? Part.labelled(Prose.captured(match))
            .map(part -> Map.entry(part, clause.substring(match.end())))
        : Optional.empty();
  }

  private void readClause(String clause, boolean inSequence) {
    String order = Prose.bare(Clauses.imperative(clause));
    if (order.isEmpty()) {
      return;
    }
    Optional<Map.Entry<Part, String>> statement = label(order).or(() -> statement(order));
    Optional<Draft.Item> step = draft.last(Part.STEPS);
    boolean ordered = Clauses.isSequenced(clause);
    if (statement.isPresent() && statement.get().getKey() != Part.STEPS) {
      add(statement.get().getKey(), statement.get().getValue());
    } else if (Clauses.isRule(order) && !ordered) {
      draft.add(Part.RULES, Prose.sentence(order.replaceFirst("^注意[，,]?(?=.{4})", "")));
    } else if (order.matches("(?i)(?:otherwise|if not|if so|否则).*") && step.isPresent()) {
      continueStep(step.get(), order);
    } else if (!ordered && step.isPresent() && IF_IT_FAILS.matcher(order).lookingAt()) {
      draft.add(Part.FAILURE, Prose.sentence(order));
    } else if (Clauses.isAction(order) || ordered || inSequence) {
      draft.add(Part.STEPS, Prose.sentence(order));
    } else if (step.isPresent()) {
      continueStep(step.get(), clause);
    } else {
      draft.intro.add(Prose.sentence(clause));
    }
  }

  private static void continueStep(Draft.Item step, String clause) {
    if (step.detail.isEmpty()) {
      step.text += (step.text.endsWith("。") ? "" : " ") + Prose.sentence(clause);
    } else {
      step.detail.addAll(List.of("", Prose.sentence(clause)));
    }
  }
}
