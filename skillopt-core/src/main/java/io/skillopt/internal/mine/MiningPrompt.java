package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.support.text.TermSet;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One mining call's numbered material. The reply names messages, lessons and items by these
 * numbers, and nothing else that it names is believed.
 */
record MiningPrompt(
    List<TypedMessage> messages,
    List<Lesson> known,
    List<Background.Item> items,
    List<String> skills) {
  static final String TEMPLATE = "lessons";

  private static final int FRAMING = 30;
  private static final int MOST_SKILLS = 40;

  /**
   * How one call's room, in bytes, is shared out. What the others do not need goes to the new
   * messages.
   */
  record Room(int items, int known, int earlier, int messages) {
    static Room of(int bytes, Background background, List<Lesson> known) {
      int items =
          (int)
              Math.min(
                  bytes / 5,
                  background.items().stream().mapToLong(item -> size(item.text())).sum());
      int lessons =
          (int) Math.min(bytes / 5, known.stream().mapToLong(lesson -> size(lesson.rule())).sum());
      int rest = bytes - items - lessons - size(String.join(", ", shownSkills(background)));
      return new Room(items, lessons, rest / 12, rest - rest / 12);
    }
  }

  static MiningPrompt of(
      List<TypedMessage> fresh,
      List<TypedMessage> earlier,
      List<Lesson> known,
      Background background,
      Room room) {
    TermSet words =
        TermSet.of(fresh.stream().map(TypedMessage::text).collect(Collectors.joining("\n")));
    List<TypedMessage> messages = new ArrayList<>(fresh);
    int left = room.earlier();
    for (TypedMessage message : earlier) {
      left -= Passage.bytes(message) + FRAMING;
      if (left >= 0) {
        messages.add(message);
      }
    }
    Map<String, Instant> starts = new HashMap<>();
    messages.forEach(
        message ->
            starts.merge(message.session(), message.time(), (a, b) -> a.isBefore(b) ? a : b));
    messages.sort(
        Comparator.comparing(
                (TypedMessage message) -> starts.getOrDefault(message.session(), Instant.EPOCH))
            .thenComparing(TypedMessage::session));
    return new MiningPrompt(
        messages,
        closest(known, Lesson::rule, words, room.known()),
        closest(background.items(), Background.Item::text, words, room.items()),
        shownSkills(background));
  }

  /** Returns, in their order, as many as fit of the things that have most to do with some words. */
  private static <T> List<T> closest(
      List<T> things, Function<T, String> text, TermSet words, int bytes) {
    double[] likeness =
        things.stream().mapToDouble(thing -> TermSet.of(text.apply(thing)).cosine(words)).toArray();
    List<Integer> kept = new ArrayList<>();
    int left = bytes;
    for (int i :
        IntStream.range(0, things.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -likeness[i]))
            .toList()) {
      int size = size(text.apply(things.get(i)));
      if (size <= left) {
        left -= size;
        kept.add(i);
      }
    }
    return kept.stream().sorted().map(things::get).toList();
  }

  private static List<String> shownSkills(Background background) {
    return background.skills().stream().limit(MOST_SKILLS).toList();
  }

  private static int size(String text) {
    return text.getBytes(UTF_8).length + FRAMING;
  }

  Request request(Prompts prompts, String preferences, int triesBefore) {
    return prompts
        .forJson(
            Request.MINE,
            TEMPLATE,
            Map.of(
                "INSTRUCTIONS",
                orNone(showItems()),
                "KNOWN",
                orNone(showKnown()),
                "CONVERSATION",
                showMessages().strip(),
                "PREFS",
                preferences.isBlank()
                    ? ""
                    : "\nThe person's wishes for the wording of rules: " + preferences + "\n"),
            triesBefore)
        .jsonObject()
        .build();
  }

  Optional<TypedMessage> message(String number) {
    return numbered(messages, "M", number);
  }

  Optional<Lesson> lesson(String id) {
    return numbered(known, "K", id);
  }

  Optional<Background.Item> item(String id) {
    return numbered(items, "I", id);
  }

  private static <T> Optional<T> numbered(List<T> things, String letter, String name) {
    String digits = name.replaceAll("(?i)^\\W*(?:message|" + letter + ")?\\W*|(?:\\.0)?\\W*$", "");
    int index = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) - 1 : -1;
    return index >= 0 && index < things.size() ? Optional.of(things.get(index)) : Optional.empty();
  }

  private String showItems() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < items.size(); i++) {
      Background.Item item = items.get(i);
      if (i == 0 || !item.file().equals(items.get(i - 1).file())) {
        text.append("File ").append(item.place()).append('\n');
      }
      text.append('I').append(i + 1).append(": ").append(item.text()).append('\n');
    }
    return text + (skills.isEmpty() ? "" : "Its skills: " + String.join(", ", skills));
  }

  private String showKnown() {
    return IntStream.range(0, known.size())
        .mapToObj(
            i -> {
              Lesson lesson = known.get(i);
              return "K"
                  + (i + 1)
                  + (lesson.quotes().isEmpty()
                      ? " (another project): "
                      : " (" + day(lesson.lastSaid()) + folderOf(lesson) + "): ")
                  + lesson.rule();
            })
        .collect(Collectors.joining("\n"));
  }

  private static String folderOf(Lesson lesson) {
    return lesson.scope().reach() == Lesson.Reach.FOLDER ? ", folder " + lesson.scope().name() : "";
  }

  private String showMessages() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < messages.size(); i++) {
      TypedMessage message = messages.get(i);
      if (i == 0 || !message.session().equals(messages.get(i - 1).session())) {
        text.append("\n# Session, ").append(day(message.time())).append('\n');
      }
      text.append(message.show(i + 1));
    }
    return text.toString();
  }

  private static LocalDate day(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC);
  }

  private static String orNone(String text) {
    return text.isBlank() ? "(none)" : text.strip();
  }
}
