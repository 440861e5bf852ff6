package io.skillopt.backend.mock;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;

/** Provides the {@code mock} backend. */
@AutoService(BackendProvider.class)
public final class MockBackendProvider implements BackendProvider {
  @Override
  public String name() {
    return "mock";
  }

  @Override
  public String description() {
    return "A simulated model that follows the rules it is shown. It proves nothing about yours.";
  }

  @Override
  public Backend create(Context context) {
    return new MockBackend();
  }
}
