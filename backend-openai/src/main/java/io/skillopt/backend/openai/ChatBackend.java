package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks a Chat Completions server. */
final class ChatBackend implements Backend {
  private static final String MAX_TOKENS = "max_tokens";
  private static final String MAX_COMPLETION_TOKENS = "max_completion_tokens";

  /** Fields that would change the shape of the reply, or its cost, behind the host's back. */
  private static final Set<String> RESERVED =
      Set.of("messages", "stream", "n", MAX_TOKENS, MAX_COMPLETION_TOKENS);

  private final Endpoint endpoint;
  private final String apiVersion;
  private final Map<String, @Nullable Object> extraBody;
  private final Credentials credentials;
  private final Failures failures;
  private final Transport transport;

  /** For each model that refused the usual name of the output limit, the name it takes. */
  private final Map<String, String> limitNames = new ConcurrentHashMap<>();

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
    do {
      completion = ask(model, conversation);
      completion.requireFinished();
    } while (conversation.goesOnAfter(completion));
    return conversation.reply();
  }

  @Override
  public void check() throws BackendException, InterruptedException {
    credentials.key();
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

  private Completion ask(String model, Conversation conversation)
      throws BackendException, InterruptedException {
    Optional<Credentials.Key> key = credentials.key();
    String limit =
        limitNames.getOrDefault(
            model, endpoint.prefersCompletionTokens() ? MAX_COMPLETION_TOKENS : MAX_TOKENS);
    Transport.Response response = post(model, conversation, limit, key);
    if (refusesField(response, limit)) {
      limit = limit.equals(MAX_TOKENS) ? MAX_COMPLETION_TOKENS : MAX_TOKENS;
      limitNames.put(model, limit);
      response = post(model, conversation, limit, key);
    }
    Optional<Completion> completion =
        response.status() == 200 ? Completion.of(response.json()) : Optional.empty();
    if (completion.isEmpty()) {
      throw failures.of(response, key);
    }
    return completion.get();
  }

  private Transport.Response post(
      String model, Conversation conversation, String limit, Optional<Credentials.Key> key)
      throws BackendException, InterruptedException {
    Map<String, @Nullable Object> body = new LinkedHashMap<>(extraBody);
    if (!model.isEmpty()) {
      body.put("model", model);
    }
    body.putAll(conversation.fields());
    body.put(limit, conversation.allowance());
    Map<String, String> headers =
        new HashMap<>(
            Map.of(
                "Content-Type",
                "application/json",
                "Accept",
                "application/json",
                "User-Agent",
                "skillopt"));
    if (key.isPresent() && endpoint.azure() && !key.get().isToken()) {
      headers.put("api-key", key.get().secret());
    } else if (key.isPresent()) {
      headers.put("Authorization", "Bearer " + key.get().secret());
    }
    return transport.post(
        endpoint.chatCompletions(model, apiVersion), headers, Json.compact(body).getBytes(UTF_8));
  }

  private static boolean refusesField(Transport.Response response, String field) {
    return (response.status() == 400 || response.status() == 422)
        && response.body().contains(field)
        && Pattern.compile(
                "(?i)unsupported|not supported|unrecognized|unknown|extra_forbidden|not permitted|instead")
            .matcher(response.body())
            .find();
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
