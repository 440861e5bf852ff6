package io.skillopt.source.claude;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SessionSourceContract;
import java.io.IOException;
import java.nio.file.Path;

class ClaudeContractTest extends SessionSourceContract {
  @Override
  protected SessionSource source(Path home) {
    return new ClaudeSourceProvider().create(Context.builder(home, home).build());
  }

  @Override
  protected void writeHistory(Path home) throws IOException {
    Log parent = new Log("parent", 0).user("Add a route.").call("Read", "{}").answer("Added.");
    parent.save(home.resolve(".claude"));
    parent.fork("fork", 10).user("Test it.").answer("Tested.").save(home.resolve(".claude"));
  }
}
