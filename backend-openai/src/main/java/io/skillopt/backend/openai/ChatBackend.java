package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a Chat Completions server. */
final class ChatBackend implements Backend {
  /** Fields that would change the shape of the reply, or its cost, behind the host's back. */
  private static final Set<String> RESERVED =
      Set.of("messages", "stream", "n", Quirk.MAX_TOKENS, Quirk.MAX_COMPLETION_TOKENS);

  private final Endpoint endpoint;
  private final String apiVersion;
  private final Map<String, @Nullable Object> extraBody;
  private final Credentials credentials;
  private final Failures failures;
  private final Transport transport;

  /** What the server has shown of each model so far. */
  private final Map<String, Set<Quirk>> quirks = new ConcurrentHashMap<>();

  ChatBackend(Context context, Endpoint endpoint) {
    this.endpoint = endpoint;
    apiVersion = context.get(Options.AZURE_API_VERSION);
    extraBody = context.find(Options.EXTRA_BODY).map(ChatBackend::extraBody).orElse(Map.of());
    credentials = new Credentials(context, endpoint);
    failures = new Failures(context, endpoint, credentials);
    transport = new Transport(context, endpoint);
  }

  @Override
  public Reply complete(Request request) throws BackendException, InterruptedException {
    String model = request.model().orElse(endpoint.defaultModel());
    Conversation conversation = new Conversation(request);
    Completion completion;
    try {
      do {
        completion = ask(model, conversation);
        SilentCut.check(request, completion, endpoint);
        completion.requireFinished();
      } while (conversation.goesOnAfter(completion));
    } catch (BackendException e) {
      throw conversation.hasCost() ? e.paidFor(conversation.reply()) : e;
    }
    return conversation.reply();
  }

  @Override
  public void check() throws BackendException, InterruptedException {
    credentials.key();
  }

  @Override
  public Access access() throws InterruptedException {
    return credentials.access();
  }

  @Override
  public String identity() {
    return endpoint.shown() + " " + endpoint.defaultModel() + " " + extraBody.hashCode();
  }

  @Override
  public int concurrency() {
    return 8;
  }

  @Override
  public boolean offersTools() {
    return true;
  }

  @Override
  public void close() {
    transport.close();
  }

  /** A refusal of the request's form costs nothing, so the request is reshaped and sent again. */
  private Completion ask(String model, Conversation conversation)
      throws BackendException, InterruptedException {
    Optional<Credentials.Key> key = credentials.key();
    Set<Quirk> known = quirks.computeIfAbsent(model, name -> ConcurrentHashMap.newKeySet());
    Set<Quirk> assumed = new HashSet<>(known);
    while (true) {
      Map<String, @Nullable Object> body = body(model, conversation, assumed);
      Transport.Response response = post(model, body, key);
      Optional<Completion> completion =
          response.status() == 200 ? Completion.of(response.json()) : Optional.empty();
      // A reply that broke off, or an error that came late, is paid for like a whole one.
      if (response.json().get("usage").get("prompt_tokens").isNumber()
          || (response.status() == 200 && response.body().contains("\"choices\""))) {
        conversation.count(Completion.first(response.json()));
      }
      if (completion.isPresent()) {
        known.addAll(assumed);
        // Some models answer nothing in JSON mode. The host's next try goes without it.
        if (body.containsKey(Quirk.RESPONSE_FORMAT) && completion.get().isEmpty()) {
          known.add(Quirk.NO_JSON_MODE);
        }
        return completion.get();
      }
      BackendException failure = failures.of(response, key);
      assumed.add(
          Stream.of(Quirk.values())
              .filter(quirk -> !assumed.contains(quirk) && quirk.explains(body, response, failure))
              .findFirst()
              .orElseThrow(() -> failure));
    }
  }

  private Map<String, @Nullable Object> body(
      String model, Conversation conversation, Set<Quirk> assumed) {
    Map<String, @Nullable Object> body = new LinkedHashMap<>(extraBody);
    if (!model.isEmpty()) {
      body.put("model", model);
    }
    body.putAll(conversation.fields());
    body.put(
        endpoint.prefersCompletionTokens() != assumed.contains(Quirk.OTHER_LIMIT_NAME)
            ? Quirk.MAX_COMPLETION_TOKENS
            : Quirk.MAX_TOKENS,
        conversation.allowance());
    if (conversation.wantsJsonObject() && !assumed.contains(Quirk.NO_JSON_MODE)) {
      body.putIfAbsent(Quirk.RESPONSE_FORMAT, Map.of("type", "json_object"));
    }
    if (body.containsKey(Quirk.TOOLS) && assumed.contains(Quirk.TOOLS_WITHOUT_REASONING)) {
      body.put(Quirk.REASONING_EFFORT, "none");
    }
    return body;
  }

  private Transport.Response post(
      String model, Map<String, @Nullable Object> body, Optional<Credentials.Key> key)
      throws BackendException, InterruptedException {
    Map<String, String> headers = new HashMap<>();
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json");
    headers.put("User-Agent", "skillopt");
    if (key.isPresent() && endpoint.azure() && !key.get().isToken()) {
      headers.put("api-key", key.get().secret());
    } else if (key.isPresent()) {
      headers.put("Authorization", "Bearer " + key.get().secret());
    }
    return transport.post(
        endpoint.chatCompletions(model, apiVersion), headers, Json.compact(body).getBytes(UTF_8));
  }

  private static Map<String, @Nullable Object> extraBody(String text) {
    if (!(JsonValue.parse(text, JsonFields.all()).map(JsonValue::plain).orElse(null)
        instanceof Map<?, ?> object)) {
      throw SkilloptException.refused(
          "invalid_config",
          "chat_extra_body (or SKILLOPT_SLEEP_CHAT_EXTRA_BODY) must be a JSON object, such as {\"temperature\": 0}");
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    object.forEach((name, value) -> fields.put(String.valueOf(name), value));
    fields.keySet().removeAll(RESERVED);
    return fields;
  }
}
