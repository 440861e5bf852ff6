package io.skillopt.internal.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.llm.ChosenBackend;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsTest {
  @TempDir Path folder;

  /** Registers the provider below with a class loader that only this test uses. */
  private URLClassLoader loader() throws IOException {
    Path services = Files.createDirectories(folder.resolve("classes/META-INF/services"));
    Files.writeString(services.resolve(BackendProvider.class.getName()), Counting.class.getName());
    return new URLClassLoader(
        new URL[] {folder.resolve("classes").toUri().toURL()}, getClass().getClassLoader());
  }

  private Hosts.Builder builder() {
    return Hosts.builder().home(folder).workingDirectory(folder);
  }

  @Test
  void bothRolesShareOneBackendUnderAnyOfItsNamesAndItIsClosedOnce() throws IOException {
    Closing backend;
    try (var loader = loader();
        Host host =
            builder()
                .classLoader(loader)
                .setting("backend", "counting")
                .setting("optimizer_backend", "Counting-CLI")
                .setting("model", "small")
                .setting("optimizer_model", "large")
                .build()) {
      backend = (Closing) host.target().backend();
      assertThat(host.target()).isEqualTo(new ChosenBackend("counting", "small", backend, ""));
      assertThat(host.optimizer()).isEqualTo(new ChosenBackend("counting", "large", backend, ""));
    }
    assertThat(backend.closed).isEqualTo(1);
  }

  @Test
  void anEmbeddersBackendBeatsTheConfigAndStaysOpen() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve(".skillopt-sleep")).resolve("config.json"),
        "{\"target_backend\": \"other\"}");
    Closing backend = new Closing();

    try (Host host = builder().backend(backend).build();
        Host derived = host.with(Map.of("seed", 1))) {
      assertThat(derived.target().backend()).isSameAs(backend);
    }

    assertThat(backend.closed).isZero();
  }

  /** Creates a new backend on each call. */
  public static final class Counting implements BackendProvider {
    @Override
    public String name() {
      return "counting";
    }

    @Override
    public List<String> aliases() {
      return List.of("counting_cli");
    }

    @Override
    public Backend create(Context context) {
      return new Closing();
    }
  }

  private static final class Closing implements Backend {
    int closed;

    @Override
    public Reply complete(Request request) {
      throw new AssertionError("no call is expected");
    }

    @Override
    public void close() {
      closed++;
    }
  }
}
