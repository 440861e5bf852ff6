package io.skillopt.source.dsh;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SessionSourceContract;
import java.io.IOException;
import java.nio.file.Path;

class DshContractTest extends SessionSourceContract {
  @Override
  protected SessionSource source(Path home) {
    return new DshSourceProvider().create(Context.builder(home, home).build());
  }

  @Override
  protected void writeHistory(Path home) throws IOException {
    new Log("one", 0).turn("Add a route.", "Added.").savePlain(home.resolve(".dsh/sessions"));
    new Log("two", 4).turn("Test it.", "Tested.").save(home.resolve(".dsh/sessions"));
  }
}
