package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.AutomatedCall;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks the user's model, and reads JSON as small models write it. Thread-safe. */
final class ModelClient {
  private static final int TRIES = 2;
  private static final Pattern THINKING = Pattern.compile("(?s)<think>.*?</think>");

  private final Backend backend;
  private final Redactor redactor;

  private ModelClient(Backend backend, Redactor redactor) {
    this.backend = backend;
    this.redactor = redactor;
  }

  static Optional<ModelClient> of(Context context) {
    return context
        .backend()
        .filter(backend -> !backend.isSimulated())
        .map(backend -> new ModelClient(backend, context.redactor()));
  }

  int concurrency() {
    return Math.max(1, backend.concurrency());
  }

  String ask(String purpose, String prompt, int sample)
      throws BackendException, InterruptedException {
    Reply reply =
        backend.complete(
            Request.builder(purpose, redactor.redact(AutomatedCall.OPENING + prompt))
                .sample(sample)
                .build());
    if (reply.isCutOff()) {
      throw BackendException.failed("its reply was cut off");
    }
    return redactor.redact(THINKING.matcher(reply.text()).replaceAll("")).text().strip();
  }

  /** Asks for a JSON object that has this key, once more if the first reply holds none. */
  Node askForObject(String purpose, String prompt, String key)
      throws BackendException, InterruptedException {
    for (int sample = 0; sample < TRIES; sample++) {
      String reply =
          Texts.head(
              ask(purpose, sample == 0 ? prompt : prompt + AutomatedCall.AGAIN, sample), 50_000);
      Optional<Node> object = ReplyJson.objectWith(reply, key);
      if (object.isPresent()) {
        return object.get();
      }
    }
    throw BackendException.failed("its reply was not the JSON asked for");
  }

  /** Returns the texts of a list, whether it came as strings, as objects or as one string. */
  static List<String> texts(Node node) {
    List<String> texts = new ArrayList<>();
    if (node.value() instanceof String text) {
      texts.add(text);
    }
    Collection<Node> items =
        node.value() instanceof List
            ? node.items()
            : node.value() instanceof Map ? node.fields().values() : List.of();
    for (Node item : items) {
      texts.add(item.value() instanceof String text ? text : String.join(" ", texts(item)));
    }
    return texts.stream()
        .map(text -> Texts.oneLine(text).replaceFirst("^(?:\\d+[.)]|-) ", ""))
        .filter(text -> !Texts.bare(text).isEmpty())
        .distinct()
        .toList();
  }

  /** Returns why a call failed, fit to show. */
  String reason(BackendException failure) {
    return Texts.oneLine(redactor.redact(String.valueOf(failure.getMessage())).text());
  }
}
