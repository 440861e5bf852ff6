package io.skillopt.skills;

import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.skills.Markdown.Block;
import io.skillopt.skills.Markdown.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a session into a draft. The user's requests become steps. A correction becomes a rule if it
 * is worded as one, and otherwise stands under the step that it corrected. From the agent's answers
 * come only the steps it listed and the commands it named on its last try.
 */
final class SessionReader {
  private static final Pattern ASSENT =
      Prose.pattern(
          "(?:(?:ok(?:ay)?|yes|yep|yeah|sure|good|great|perfect|nice|cool|awesome|excellent|thanks(?: a lot)?|thank you|lgtm|looks (?:good|great|right|fine)(?: now| to me)?|(?:that's |much )?better|that works|that worked|works now|that's (?:it|all|right|good|great|perfect)|done|continue|go on|go ahead|proceed|do it|try again|retry|hi|hello|hey|hmm+|好的?|很好|不错|可以了?|对了?|行|嗯+|是的|没问题|完美|谢谢你?|继续|辛苦了?|就这样|这样就对了|你好)(?:[,.!，。！ ]*$|[,.!，。！]+ ?| (?=now|then|and))){1,8}");
  private static final Pattern OBJECTION =
      Prose.pattern(
          "(?:(?:no+|nope|wait|stop|hold on|actually|oops|sorry|ugh|wrong|again|not (?:quite|like that|that)|that's (?:wrong|not right|not it|not what i (?:asked for|meant|wanted))|不对|不是这样的?|不是|不行|不|错了|等等|等一下|停|其实)(?:[,.!:，。！：]+ ?| [-—–] |$)|actually |i (?:said|told you)(?: to)?,? |我说过了?[，,]?){1,8}");
  private static final Pattern COMPLAINT =
      Prose.pattern(
          "\\b(?:instead|rather than|you (?:forgot|missed|didn't|should)|too (?:long|short|verbose|many|much)|should(?:n't| not)? (?:be|have)|next time)\\b|, not |^(?:make|keep) (?:it|them|that) |应该|而不是|忘了|漏了|太[长短多少]|改成|换成|下次");
  private static final Pattern DISLIKE =
      Prose.pattern(
          "(?:(?:that|this|it)(?:'s| is) )?(?:still |way |far )*(?:too \\w+|wrong|not (?:right|good|it))\\W*|(?:that|this|it) (?:didn't|doesn't) work\\W*|(?:还是)?太.{1,2}了\\W*");
  private static final Pattern QUESTION =
      Prose.pattern(
          "(?:what|why|how|where|which|who|is|are|was|were|does|did|do (?:you|we|i)|should (?:i|we)|can (?:i|we))\\b.*|(?!(?:can|could|would|will) you|能不能|能否|可以帮|帮).*[?？]|.*(?:为什么|是什么|什么意思).*");
  private static final Pattern DIGRESSION =
      Prose.pattern(
          "(?:btw|by the way|unrelated|off.topic|side question|separately|顺便问|题外话|另一个问题|对了，)");
  private static final Pattern MAKES_SKILL =
      Prose.pattern(
          "skill_new|\\b(?:into|as|make|create|write) an? (?:new |reusable )?skill\\b|[成为个] ?(?:技能|skill)");
  private static final Pattern HENCEFORTH =
      Prose.pattern(
          "(?:(?:from now on|next time|in (?:the )?future|going forward|remember)[,:]? |(?:以后|下次|记住)[，,：]?){1,4}");
  private static final Pattern SWAP =
      Prose.pattern(
          "(?:use|using|with|用) ?`?(?<new>[\\w.@/-]+)`?(?: here)?(?:, not| not| instead of| rather than|,? never| ?[，,]? ?(?:不要用|别用|而不是|不用)) ?`?(?<old>[\\w@/-]+(?:\\.\\w+)*)");
  private static final Pattern LOCATES =
      Prose.pattern(
          "\\b(?:is|are|lives?|goes|go) (?:in|at|under) |\\b(?:we|our team) use |位于|放在|我们用");
  private static final Pattern RELEASED =
      Prose.pattern(
          "(?:release|tag|ship|publish|发布|发版)(?: it as| version|版本)? ?v?(\\d+\\.\\d+(?:\\.\\d+)?)");
  private static final Pattern CODE =
      Pattern.compile(
          "(?<!`)`([^`\\n]{3,200})`(?!`)|```(?:sh|bash|shell|console|zsh)\\n(?:\\$ )?([^`\\n]{3,200})\\n```");
  private static final Pattern EVERYDAY_TOOL =
      Prose.pattern(
          "bash|shell|exec.*|command.*|file_?change|read.*|write.*|edit.*|multi_?edit|view.*|glob|grep.*|ls|list_?dir.*|find|todo.*|task|agent|skill.*|apply_patch|update_plan|str_replace.*|run_.*|tool_?search|ask_?user.*|.*plan_?mode|.*skillopt.*|memory_.*|copilot_.*");

  private final Draft draft;
  private final Map<String, String> swaps = new LinkedHashMap<>();
  private final Map<List<Draft.Item>, List<String>> answers = new LinkedHashMap<>();

  SessionReader(Draft draft) {
    this.draft = draft;
  }

  /** Returns whether a session holds any work besides asking for a skill. */
  static boolean hasWork(SessionDigest session) {
    Draft draft = new Draft();
    new SessionReader(draft).read(session);
    return draft.has(Part.STEPS);
  }

  void read(SessionDigest session) {
    List<Draft.Item> asked = List.of();
    for (Turn turn : session.turns()) {
      int before = draft.items(Part.STEPS).size();
      boolean relevant = false;
      for (String prompt : turn.prompts()) {
        relevant |= readPrompt(Prose.head(prompt, 8000));
      }
      boolean rejected =
          turn.feedback().stream().anyMatch(Feedback::isNegative)
              || turn.ending().equals(Turn.FAILED)
              || turn.ending().equals(Turn.INTERRUPTED);
      if (relevant) {
        List<Draft.Item> steps = draft.items(Part.STEPS);
        asked = steps.size() > before ? List.copyOf(steps.subList(before, steps.size())) : asked;
        answers
            .computeIfAbsent(asked, key -> new ArrayList<>())
            .add(rejected ? "" : Prose.head(turn.answer(), 8000));
        turn.tools().stream()
            .filter(tool -> !EVERYDAY_TOOL.matcher(tool).matches())
            .forEach(tool -> draft.add(Part.TOOLS, "`" + tool + "`"));
      }
      turn.feedback().stream()
          .filter(item -> !item.isPositive())
          .flatMap(item -> Prose.sentences(item.text()).stream())
          .forEach(this::correct);
    }
    swaps.forEach(this::swap);
    answers.forEach(this::addFromAnswers);
    generalizeVersion();
  }

  /** Reads one prompt, and returns whether it was part of the work. */
  private boolean readPrompt(String prompt) {
    if (DIGRESSION.matcher(prompt.strip()).lookingAt() || prompt.strip().matches("/[\\w:-]+")) {
      return false;
    }
    List<Block> blocks = Markdown.blocks(Markdown.lines(prompt));
    if (blocks.stream()
            .filter(block -> block.kind() == Kind.NUMBERED || block.kind() == Kind.BULLET)
            .count()
        > 1) {
      new DocumentReader(draft).read(prompt, false);
      return true;
    }
    boolean relevant = false;
    boolean objecting = false;
    // Pasted logs and code belong to that one occasion.
    List<String> sentences =
        blocks.stream().flatMap(block -> Prose.sentences(block.text()).stream()).toList();
    for (String typed : sentences) {
      String said = Prose.without(ASSENT, typed);
      String sentence = Prose.without(OBJECTION, said);
      Grammar grammar = Grammar.of(sentence);
      String order = grammar.imperative(sentence);
      objecting = !grammar.isSequenced(sentence) && (objecting || !sentence.equals(said));
      if (sentences.size() > 1 && DISLIKE.matcher(sentence).matches()) {
        objecting = true; // The other sentences say what to do about it.
        continue;
      }
      if (Prose.bare(order).isEmpty()
          || MAKES_SKILL.matcher(sentence).find()
          || (QUESTION.matcher(sentence).matches() && !grammar.isAction(order))) {
        continue;
      }
      boolean corrects =
          objecting
              || grammar.isRule(order)
              || HENCEFORTH.matcher(sentence).lookingAt()
              || COMPLAINT.matcher(order).find();
      if (corrects && draft.has(Part.STEPS)) {
        correct(sentence);
        relevant = true;
      } else if (corrects || grammar.isAction(order) || grammar.isSequenced(sentence)) {
        new ProseReader(draft).read(sentence);
        relevant = true;
      } else if (sentence.length() < 200
          && (relevant || (draft.has(Part.STEPS) && LOCATES.matcher(sentence).find()))
          && Subject.of(sentence).size() > 2) {
        draft.last(Part.STEPS).ifPresent(step -> step.detail.add("- " + Prose.sentence(sentence)));
      } else if (sentence.matches("(?i)(?:i|we) (?:need|want) .*")) {
        draft.add(Part.STEPS, Prose.sentence(sentence.replaceFirst("(?i)\\S+ \\S+", "Produce")));
        relevant = true;
      }
    }
    return relevant;
  }

  private void correct(String sentence) {
    Grammar grammar = Grammar.of(sentence);
    String lasting = Prose.without(HENCEFORTH, sentence);
    String order =
        Prose.bare(grammar.imperative(lasting))
            .replaceFirst("(?i)^you (?:forgot to|didn't|did not) |^(?:你?又?忘了)", "")
            .replaceFirst("(?i)^you (?:forgot|missed) ", "Include ")
            .replaceFirst("(?i)^don't want (.+?)(?: in (?:there|it))?$", "Leave out $1")
            .replaceFirst(
                "(?i)^that's [^,]{1,30}, you (?:need to|should|have to) |^[^，]{2,20}了，应该", "");
    if (order.isEmpty()) {
      return;
    }
    Matcher swap = SWAP.matcher(order);
    boolean swapped =
        swap.find()
            && !Lexicon.STOP_WORDS.contains(swap.group("old"))
            && !Lexicon.STOP_WORDS.contains(swap.group("new"));
    if (swapped) {
      swaps.put(swap.group("old"), swap.group("new"));
    }
    order = order.replaceFirst("(?i)^(?:should|must|needs to) (?=be |have )", "It should ");
    boolean refersBack =
        order.matches("(?i)\\S+(?: \\S+)? (?:it|them|that|those)\\b.*|(?:it|they|that)\\b.*");
    boolean general =
        swapped || !lasting.equals(sentence) || (grammar.isRule(order) && !refersBack);
    Optional<Draft.Item> step = draft.last(Part.STEPS);
    if (general || step.isEmpty()) {
      draft.add(Part.RULES, Prose.sentence(order));
    } else if (!step.get().detail.contains("- " + Prose.sentence(order))) {
      step.get().detail.add("- " + Prose.sentence(order));
    }
  }

  /** Carries "use this, not that" into the steps, so that none contradicts the rule. */
  private void swap(String old, String replacement) {
    for (Draft.Item step : draft.items(Part.STEPS)) {
      if (!word(replacement).matcher(step.text).find()) {
        step.text = word(old).matcher(step.text).replaceAll(Matcher.quoteReplacement(replacement));
      }
    }
  }

  private static Pattern word(String word) {
    return Pattern.compile("(?<![\\w./-])" + Pattern.quote(word) + "(?![\\w/-]|\\.\\w)");
  }

  /** Adds what the agent said that it did, over all its tries at these steps. */
  private void addFromAnswers(List<Draft.Item> steps, List<String> tries) {
    List<String> lines = new ArrayList<>();
    if (steps.size() == 1) {
      tries.stream()
          .map(SessionReader::recounted)
          .filter(list -> list.size() > 1)
          .reduce((earlier, later) -> later)
          .ifPresent(lines::addAll);
    }
    String known = draft.allText() + lines;
    CODE.matcher(tries.get(tries.size() - 1))
        .results()
        .map(code -> Objects.requireNonNullElse(code.group(1), code.group(2)))
        .filter(command -> Inventory.isCommand(command) && !known.contains(command))
        .distinct()
        .limit(3)
        .forEach(command -> lines.add((draft.chinese ? "- 命令：`" : "- Command: `") + command + "`"));
    lines.removeIf(line -> swaps.keySet().stream().anyMatch(old -> word(old).matcher(line).find()));
    Collections.reverse(lines);
    for (String line : lines) {
      steps.stream()
          .max(Comparator.comparingDouble(step -> Subject.coverage(line, step.text)))
          .ifPresent(step -> step.detail.add(0, line));
    }
  }

  /** Returns an answer's list of things done, as orders. What was found or fixed is not a step. */
  private static List<String> recounted(String answer) {
    List<String> lines = new ArrayList<>();
    for (Block block : Markdown.blocks(Markdown.lines(answer))) {
      String done = block.text().replaceFirst("^I(?:'ve| have)? ", "");
      String order =
          Prose.isChinese(done)
              ? done.replaceFirst("^已经?", "").replaceFirst("^(.{1,4})了", "$1")
              : EnglishGrammar.plainVerb(done);
      boolean reported =
          !order.equals(done) && !done.matches("(?i)(?:\\w+s|found|fixed|\\w+ing) .*");
      if (block.kind() == Kind.NUMBERED
          && (reported || Prose.isChinese(done))
          && Grammar.of(order).isAction(order)) {
        lines.add("- " + Prose.sentence(order));
      }
    }
    return lines;
  }

  /** The version that was released that day is an input of the next release. */
  private void generalizeVersion() {
    Matcher released = RELEASED.matcher(String.join("\n", draft.texts(Part.STEPS)));
    if (released.find()) {
      String version = released.group(1);
      for (Draft.Item step : draft.items(Part.STEPS)) {
        step.text = step.text.replace(version, "{version}");
        step.detail.replaceAll(line -> line.replace(version, "{version}"));
      }
      draft.add(
          Part.INPUTS, (draft.chinese ? "`{version}`，例如 " : "`{version}`, such as ") + version);
    }
  }
}
