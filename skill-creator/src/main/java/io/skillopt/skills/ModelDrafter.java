package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.BackendException;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import io.skillopt.support.Resources;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a model write the draft, and holds what it writes against the material. An entry that the
 * material does not support is dropped, and so is a rule that the user never gave. The steps and
 * rules of a goal or a document are the user's own, and the model cannot lose them.
 */
final class ModelDrafter {
  private static final int MAX_TEXT = 12_000;
  private static final double RELATED = 0.3;
  private static final double SUPPORTED = 0.5;
  private static final double KEPT = 0.7;
  private static final int SHORTEST_QUOTE = 8;
  private static final Pattern CODE = Pattern.compile("`([^`\\n]++)`");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("[\"']?(?:\\{[\\w -]+}|<[\\w -]+>|…)[\"']?");

  private final Draft draft;
  private final DraftInput material;
  private final String shown;
  private final List<String> dropped = new ArrayList<>();

  private ModelDrafter(Draft draft, DraftInput material) {
    this.draft = draft;
    this.material = material;
    String text = Texts.shorten((material.goal() + "\n" + material.document()).strip(), MAX_TEXT);
    shown = (text + "\n" + Transcript.of(material.episodes())).strip();
  }

  /** Improves the draft and returns true, or notes why it could not. */
  static boolean refine(Draft draft, DraftInput material, ModelClient model)
      throws InterruptedException {
    ModelDrafter writer = new ModelDrafter(draft, material);
    try {
      return writer.take(model.askForObject("skill_draft", writer.prompt(), "steps"));
    } catch (BackendException e) {
      draft.notes.add(
          "The model could not be used (" + model.reason(e) + "), so this is the offline draft.");
      return false;
    }
  }

  private boolean fromSession() {
    return !material.episodes().isEmpty();
  }

  private String prompt() {
    return Resources.text(ModelDrafter.class, "draft-prompt.txt")
        .formatted(
            shown.replaceAll("(?i)<(?=\\s*/\\s*material)", "<\\\\"),
            fromSession() ? Resources.text(ModelDrafter.class, "session-prompt.txt") : "",
            draft.chinese ? "Chinese" : "English");
  }

  private boolean take(Node reply) {
    List<String> steps = supported(reply, Section.STEPS);
    if (steps.isEmpty()) {
      draft.notes.add("The model found no steps in your material, so this is the offline draft.");
      return false;
    }
    List<String> rules = rules(reply);
    if (!fromSession() && !draft.listed(Section.STEPS).isEmpty()) {
      draft.notes.add("The document is kept as written; the model named and described it.");
    } else if (keepsOwnSteps(String.join("\n", steps), String.join("\n", rules))) {
      draft.items(Section.STEPS).clear();
      steps.forEach(step -> draft.add(Section.STEPS, Texts.sentence(step)));
    } else {
      draft.notes.add(
          "The model's steps left out some of your words or commands, so yours were kept.");
      if (fromSession()) {
        return false;
      }
    }
    for (Section part : List.of(Section.RULES, Section.INPUTS, Section.OUTPUTS)) {
      for (String text : part == Section.RULES ? rules : supported(reply, part)) {
        if (Keywords.coverage(
                text, String.join(" ", draft.texts(part)) + " " + String.join(" ", draft.documents))
            < KEPT) {
          draft.add(part, Texts.sentence(text));
        }
      }
    }
    takeNames(reply);
    ModelClient.texts(reply.get("questions")).stream().limit(2).forEach(draft.modelQuestions::add);
    dropped.forEach(text -> draft.notes.add("Left out, as your material does not say it: " + text));
    return true;
  }

  private void takeNames(Node reply) {
    String description = Texts.oneLine(ReplyJson.text(reply, "description"));
    // An agent loads the skill on the user's own name for the job, so that must survive.
    if (description.length() >= 20
        && Keywords.coverage(description, shown + draft.allText()) >= RELATED
        && Keywords.missing(draft.headline, description).isEmpty()) {
      draft.description = description;
    }
    String name = SkillNames.slug(ReplyJson.text(reply, "name"));
    if (draft.name.isEmpty() && (draft.chinese || Keywords.coverage(name, shown) >= RELATED)) {
      draft.name = name;
      draft.headline =
          draft.headline.isEmpty() && !draft.chinese ? name.replace('-', ' ') : draft.headline;
    }
  }

  private boolean keepsOwnSteps(String steps, String rules) {
    String own =
        draft.items(Section.STEPS).stream()
            .map(Draft.Item::whole)
            .collect(Collectors.joining("\n"));
    String offered = steps + "\n" + rules;
    return CODE.matcher(own).results().allMatch(code -> steps.contains(code.group(1)))
        && own.lines().allMatch(line -> Keywords.coverage(line, offered) >= SUPPORTED)
        && Keywords.coverage(own, offered) >= KEPT;
  }

  /** A session's steps are told in new words, so fewer of them need be in the material. */
  private List<String> supported(Node reply, Section part) {
    double enough = fromSession() ? RELATED : SUPPORTED;
    return ModelClient.texts(reply.get(part.id())).stream()
        .limit(Draft.MAX_ITEMS / 3)
        .filter(text -> admit(text, Keywords.coverage(text, shown) >= enough))
        .toList();
  }

  /** A rule needs the user's own words behind it: a true quotation, or most of its terms. */
  private List<String> rules(Node reply) {
    String said = Terms.letters(material.usersWords());
    List<String> rules = new ArrayList<>();
    for (Node entry : ReplyJson.list(reply, "rules").stream().limit(Draft.MAX_ITEMS / 3).toList()) {
      // A small model gives a bare string for the object that was asked for.
      Map<String, Node> fields = entry.value() instanceof Map ? entry.fields() : Map.of();
      String rule = String.join(" ", ModelClient.texts(fields.getOrDefault("rule", entry)));
      String quote = fields.isEmpty() ? "" : Terms.letters(ReplyJson.text(entry, "quote"));
      boolean quoted = quote.getBytes(UTF_8).length >= SHORTEST_QUOTE && said.contains(quote);
      if (!rule.isEmpty()
          && admit(rule, quoted || Keywords.coverage(rule, material.usersWords()) >= KEPT)) {
        rules.add(rule);
      }
    }
    return rules;
  }

  private boolean admit(String text, boolean supported) {
    boolean admitted =
        supported
            && !Keywords.of(text).isEmpty()
            && CODE.matcher(text).results().allMatch(code -> wasShown(code.group(1)));
    if (!admitted) {
      dropped.add(Texts.shorten(text, 120));
    }
    return admitted;
  }

  /** Each command must stand in one line of the material, but for its placeholders. */
  private boolean wasShown(String code) {
    return Stream.of(code.split(" && |; ", -1))
        .map(command -> PLACEHOLDER.split(command, -1))
        .allMatch(
            pieces ->
                shown
                    .lines()
                    .anyMatch(
                        line -> Stream.of(pieces).map(String::strip).allMatch(line::contains)));
  }
}
