package io.skillopt.backend.openai;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A backend to configure and a server for it to call. */
abstract class Calling {
  static final String KEY = "made-up-for-this-test";

  @TempDir Path home;
  final FakeServer server = new FakeServer();
  final Map<String, String> environment = new HashMap<>();
  final Map<String, Object> settings = new HashMap<>(Map.of("base_url", server.address() + "/v1"));
  BackendProvider provider = new OpenAiProvider();

  @AfterEach
  void stop() {
    server.close();
  }

  Context context() {
    Context.Builder context =
        Context.builder(home, home)
            .environment(environment)
            .clock(Clock.fixed(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC));
    settings.forEach(context::setting);
    return context.build();
  }

  static Request.Builder request() {
    return Request.builder(Request.ATTEMPT, Redactor.standard().redact("请总结")).model("m 1");
  }

  Reply call(Request.Builder request) throws Exception {
    try (Backend backend = provider.create(context())) {
      return backend.complete(request.build());
    }
  }

  Reply call() throws Exception {
    return call(request());
  }

  BackendException failure() {
    return org.junit.jupiter.api.Assertions.assertThrows(BackendException.class, this::call);
  }

  void check() throws Exception {
    try (Backend backend = provider.create(context())) {
      backend.check();
    }
  }
}
