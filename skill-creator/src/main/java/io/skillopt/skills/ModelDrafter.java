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
import java.util.stream.Stream;

/**
 * Lets a model write the draft, and holds what it writes against the material. An entry that the
 * material does not support is dropped, and so is a rule that the user never gave. The steps and
 * rules of a goal are the user's own, and the model cannot lose them. A document it only describes.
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
  private final DraftInput input;
  private final String shown;
  private final List<String> dropped = new ArrayList<>();

  private ModelDrafter(Draft draft, DraftInput input) {
    this.draft = draft;
    this.input = input;
    String text = Texts.shorten((input.goal() + "\n" + input.document()).strip(), MAX_TEXT);
    shown = (text + "\n" + Transcript.of(input.turns())).strip();
  }

  /** Improves the draft and returns true, or notes that the model found nothing. */
  static boolean refine(Draft draft, DraftInput input, ModelClient model)
      throws BackendException, InterruptedException {
    ModelDrafter drafter = new ModelDrafter(draft, input);
    String material = drafter.shown.replaceAll("(?i)<(?=\\s*/\\s*material)", "<\\\\");
    if (!drafter.fromSession() && !draft.documents.isEmpty()) {
      String prompt = prompt("describe").formatted(material);
      drafter.takeDescription(model.askForObject("skill_draft", prompt, "name"));
      draft.notes.add("Your text is kept as written; the model named and described it.");
      return true;
    }
    String prompt =
        prompt("draft").formatted(material, drafter.fromSession() ? prompt("session") : "");
    return drafter.take(model.askForObject("skill_draft", prompt, "steps"));
  }

  private static String prompt(String name) {
    return Resources.text(ModelDrafter.class, name + "-prompt.txt");
  }

  private boolean fromSession() {
    return !input.turns().isEmpty();
  }

  private boolean take(Node reply) {
    List<String> steps = supported(reply, Section.STEPS);
    if (steps.isEmpty()) {
      draft.notes.add("The model found no steps in your material, so this is the offline draft.");
      return false;
    }
    List<String> rules = rules(reply);
    if (keepsOwnSteps(String.join("\n", steps), String.join("\n", rules))) {
      draft.entries(Section.STEPS).clear();
      steps.forEach(step -> draft.add(Section.STEPS, Texts.sentence(step)));
    } else {
      draft.notes.add(
          "The model's steps left out some of your words or commands, so yours were kept.");
      if (fromSession()) {
        return false;
      }
    }
    for (Section section : List.of(Section.RULES, Section.INPUTS, Section.OUTPUTS)) {
      for (String text : section == Section.RULES ? rules : supported(reply, section)) {
        if (Keywords.coverage(
                text,
                String.join(" ", draft.all(section)) + " " + String.join(" ", draft.documents))
            < KEPT) {
          draft.add(section, Texts.sentence(text));
        }
      }
    }
    takeDescription(reply);
    dropped.forEach(text -> draft.notes.add("Left out, as your material does not say it: " + text));
    return true;
  }

  private void takeDescription(Node reply) {
    ModelClient.texts(reply.get("questions")).stream().limit(2).forEach(draft.modelQuestions::add);
    String description = Texts.oneLine(ReplyJson.text(reply, "description"));
    // An agent loads the skill on the user's own name for the job, so that must survive.
    if (description.length() >= 20
        && Keywords.coverage(description, shown + draft.allText()) >= RELATED
        && Keywords.missing(draft.title, description).isEmpty()) {
      draft.description = description;
    }
    String name = SkillNames.slug(ReplyJson.text(reply, "name"));
    // The name is English, so it need share no word with material in another language.
    boolean english = !draft.chinese && Texts.isEnglish(shown);
    if (draft.name.isEmpty() && (!english || Keywords.coverage(name, shown) >= RELATED)) {
      draft.name = name;
      draft.title = draft.title.isEmpty() && english ? name.replace('-', ' ') : draft.title;
    }
  }

  private boolean keepsOwnSteps(String steps, String rules) {
    String own = String.join("\n", draft.entries(Section.STEPS));
    String offered = steps + "\n" + rules;
    return CODE.matcher(own).results().allMatch(code -> steps.contains(code.group(1)))
        && own.lines().allMatch(line -> Keywords.coverage(line, offered) >= SUPPORTED)
        && Keywords.coverage(own, offered) >= KEPT;
  }

  /** A session's steps are told in new words, so fewer of them need be in the material. */
  private List<String> supported(Node reply, Section section) {
    double enough = fromSession() ? RELATED : SUPPORTED;
    return ModelClient.texts(reply.get(section.id())).stream()
        .limit(Draft.MAX_ENTRIES / 3)
        .filter(text -> admit(text, Keywords.coverage(text, shown) >= enough))
        .toList();
  }

  /** A rule needs the user's own words behind it: a true quotation, or most of its terms. */
  private List<String> rules(Node reply) {
    String said = Terms.letters(input.usersWords());
    List<String> rules = new ArrayList<>();
    for (Node entry :
        ReplyJson.list(reply, "rules").stream().limit(Draft.MAX_ENTRIES / 3).toList()) {
      // A small model gives a bare string for the object that was asked for.
      Map<String, Node> fields = entry.value() instanceof Map ? entry.fields() : Map.of();
      String rule = String.join(" ", ModelClient.texts(fields.getOrDefault("rule", entry)));
      String quote = fields.isEmpty() ? "" : Terms.letters(ReplyJson.text(entry, "quote"));
      boolean quoted = quote.getBytes(UTF_8).length >= SHORTEST_QUOTE && said.contains(quote);
      if (!rule.isEmpty()
          && admit(rule, quoted || Keywords.coverage(rule, input.usersWords()) >= KEPT)) {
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

  /**
   * Each command must stand in one line of the material, but for its placeholders and for quoted
   * text where that line's was taken out.
   */
  private boolean wasShown(String code) {
    return Stream.of(code.split(" && |; ", -1))
        .allMatch(command -> shown.lines().anyMatch(line -> shows(line, command)));
  }

  private static boolean shows(String line, String command) {
    String known = line.contains("…") ? command.replaceAll("\"[^\"]*\"|'[^']*'", "…") : command;
    return Stream.of(PLACEHOLDER.split(known, -1)).map(String::strip).allMatch(line::contains);
  }
}
