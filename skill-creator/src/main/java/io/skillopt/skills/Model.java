package io.skillopt.skills;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Asks the user's model, and reads JSON as small models write it. Thread-safe. */
final class Model {
  private static final int TRIES = 2;
  private static final String OPENING =
      "[skillopt] is the program that makes this automated call. ";
  private static final String AGAIN =
      "\nYour first reply could not be read. This time write only the JSON, with no words around it.\n";
  private static final Pattern THINKING = Pattern.compile("(?s)<think>.*?</think>");

  private final Backend backend;
  private final Redactor redactor;
  private final JsonMapper json =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private Model(Backend backend, Redactor redactor) {
    this.backend = backend;
    this.redactor = redactor;
  }

  static Optional<Model> of(Context context) {
    return context
        .backend()
        .filter(backend -> !backend.isSimulated())
        .map(backend -> new Model(backend, context.redactor()));
  }

  int concurrency() {
    return Math.max(1, backend.concurrency());
  }

  String ask(String purpose, String prompt, int sample)
      throws BackendException, InterruptedException {
    Reply reply =
        backend.complete(
            Request.builder(purpose, redactor.redact(OPENING + prompt)).sample(sample).build());
    if (reply.isCutOff()) {
      throw BackendException.failed("its reply was cut off");
    }
    return redactor.redact(THINKING.matcher(reply.text()).replaceAll("")).text().strip();
  }

  /** Asks for a JSON object that has this key, once more if the first reply holds none. */
  JsonNode askForObject(String purpose, String prompt, String key)
      throws BackendException, InterruptedException {
    for (int sample = 0; sample < TRIES; sample++) {
      String reply =
          Prose.head(ask(purpose, sample == 0 ? prompt : prompt + AGAIN, sample), 50_000);
      Optional<JsonNode> object =
          IntStream.range(0, reply.length())
              .filter(at -> reply.charAt(at) == '{')
              .limit(20)
              .mapToObj(at -> object(reply.substring(at), key))
              .flatMap(Optional::stream)
              .findFirst();
      if (object.isPresent()) {
        return object.get();
      }
    }
    throw BackendException.failed("its reply was not the JSON asked for");
  }

  private Optional<JsonNode> object(String text, String key) {
    try {
      return Optional.of(json.readTree(text)).filter(node -> node.has(key));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Returns the texts of a list, whether it came as strings, as objects or as one string. */
  static List<String> texts(JsonNode node) {
    List<String> texts = new ArrayList<>();
    if (node.isTextual()) {
      texts.add(node.asText());
    }
    for (JsonNode item : node) {
      texts.add(item.isTextual() ? item.asText() : String.join(" ", texts(item)));
    }
    return texts.stream()
        .map(text -> Prose.oneLine(text).replaceFirst("^(?:\\d+[.)]|-) ", ""))
        .filter(text -> !Prose.bare(text).isEmpty())
        .distinct()
        .toList();
  }

  /** Returns why a call failed, fit to show. */
  String reason(BackendException failure) {
    return Prose.oneLine(redactor.redact(String.valueOf(failure.getMessage())).text());
  }
}
