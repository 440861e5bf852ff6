package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses of other machines are only ever checked here, never called. */
class KeysAndEndpointsTest extends Calling {
  private String authorization() throws Exception {
    call();
    return server.last().headers().getFirst("Authorization");
  }

  @Test
  void aFileComesBeforeACommandAndACommandBeforeTheVariable() throws Exception {
    assertThat(authorization()).isNull();
    environment.put("OPENAI_API_KEY", "variable");
    assertThat(authorization()).isEqualTo("Bearer variable");
    settings.put("api_key_command", "echo command");
    assertThat(authorization()).isEqualTo("Bearer command");
    Files.writeString(home.resolve("key"), "\uFEFFfile\r\n\r\n");
    settings.put("api_key_file", "~/key");
    assertThat(authorization()).isEqualTo("Bearer file");
  }

  @ParameterizedTest
  @CsvSource({
    "api_key_file,~/absent,is not a file",
    "api_key_command,exit 3,status 3",
    "api_key_command,true,gave no key",
    "api_key_command,echo two words,the key alone",
    "api_key_command,echo OPENAI_API_KEY=abc,the key alone"
  })
  void namesWhatIsWrongWithAKey(String setting, String value, String words) {
    settings.put(setting, value);
    assertThatThrownBy(this::check).hasMessageContainingAll(setting, words);
  }

  @Test
  void saysThatAKeyFromTheShellWouldBeMissingAtNight() throws Exception {
    environment.put("OPENAI_API_KEY", KEY);
    try (Backend backend = provider.create(context())) {
      assertThat(backend.access().sessionSecrets()).containsExactly("OPENAI_API_KEY");
    }
    settings.put("api_key_command", "echo " + KEY);
    try (Backend backend = provider.create(context())) {
      assertThat(backend.access().sessionSecrets()).isEmpty();
      assertThat(backend.access().fingerprint()).isNotEmpty().doesNotContain(KEY);
    }
  }

  @Test
  void theKeyOfBaseUrlNeverGoesToAzure() throws Exception {
    provider = new AzureOpenAiProvider();
    settings.putAll(
        Map.of(
            "azure_endpoint",
            server.address(),
            "backend",
            "openai",
            "target_backend",
            "azure_openai",
            "api_key_command",
            "echo for-base-url"));
    assertThat(failure()).hasMessageContaining("azure_api_key_command");
    assertThat(server.seen).isEmpty();

    settings.put("azure_api_key_command", "echo for-azure");
    call();
    assertThat(server.last().headers().getFirst("api-key")).isEqualTo("for-azure");
  }

  @Test
  void aHostedServiceNeedsAKey() {
    settings.clear();
    assertThatThrownBy(this::check).hasMessageContainingAll("OPENAI_API_KEY", "api_key_file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://gpu_box.invalid:8000/v1",
        "http://127.0.0.1.invalid/v1",
        "http://localhost.invalid"
      })
  void aKeyCrossesTheNetworkInTheClearOnlyIfAllowed(String address) throws Exception {
    settings.put("base_url", address);
    check();
    environment.put("OPENAI_API_KEY", KEY);
    assertThatThrownBy(this::check)
        .hasMessageContaining("allow_insecure_http")
        .hasMessageNotContaining(KEY);
    settings.put("allow_insecure_http", true);
    check();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost:8000",
        "ftp://a.invalid",
        "http://",
        "http://a b",
        "http://me:pw@a.invalid",
        "http://a.invalid:99999"
      })
  void refusesABadAddress(String address) {
    settings.put("base_url", address);
    assertThatThrownBy(this::check)
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("base_url");
  }

  @ParameterizedTest
  @CsvSource({
    "'',/openai/deployments/m%201/chat/completions?api-version=2024-12-01-preview",
    "/openai/v1/,/openai/v1/chat/completions",
    "/openai/deployments/d/chat/completions?api-version=1,/openai/deployments/d/chat/completions?api-version=1"
  })
  void callsAzureWithAKey(String path, String uri) throws Exception {
    provider = new AzureOpenAiProvider();
    environment.putAll(
        Map.of(
            "AZURE_OPENAI_ENDPOINT",
            server.address() + path,
            "AZURE_OPENAI_API_KEY",
            KEY,
            "OPENAI_API_KEY",
            "other"));

    assertThat(authorization()).isNull();
    assertThat(server.last().headers().getFirst("api-key")).isEqualTo(KEY);
    assertThat(server.last().uri()).isEqualTo(uri);
    assertThat(server.last().body().get("max_completion_tokens").number()).isEqualTo(4096);
  }

  @Test
  void callsAzureWithAToken() throws Exception {
    provider = new AzureOpenAiProvider();
    environment.putAll(
        Map.of("AZURE_OPENAI_ENDPOINT", server.address(), "AZURE_OPENAI_AD_TOKEN", KEY));
    assertThat(authorization()).isEqualTo("Bearer " + KEY);
    settings.put("api_key_command", "echo eyJa.b.c");
    assertThat(authorization()).isEqualTo("Bearer eyJa.b.c");
  }

  @Test
  void takesThePeersCompatibleMode() throws Exception {
    provider = new AzureOpenAiProvider();
    environment.putAll(
        Map.of(
            "AZURE_OPENAI_ENDPOINT",
            server.address() + "/x",
            "AZURE_OPENAI_API_KEY",
            KEY,
            "AZURE_OPENAI_AUTH_MODE",
            "Compat"));
    assertThat(authorization()).isEqualTo("Bearer " + KEY);
    assertThat(server.last().uri()).isEqualTo("/x/chat/completions");
    assertThat(server.last().body().get("max_tokens").number()).isEqualTo(4096);
  }

  @Test
  void azureHasNoDefaultAddress() {
    provider = new AzureOpenAiProvider();
    settings.clear();
    assertThatThrownBy(this::check).hasMessageContaining("AZURE_OPENAI_ENDPOINT");
  }

  @Test
  void tunnelsHttpsThroughTheProxyWithoutShowingItTheKey() throws Exception {
    try (var proxy = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
      settings.put("base_url", "https://model.invalid/v1");
      environment.putAll(
          Map.of(
              "OPENAI_API_KEY",
              KEY,
              "HTTPS_PROXY",
              "http://127.0.0.1:" + proxy.getLocalPort(),
              "NO_PROXY",
              "del.invalid"));
      FutureTask<BackendException> call = new FutureTask<>(this::failure);
      Transport.daemon(call).start();
      proxy.setSoTimeout(30_000);
      try (var socket = proxy.accept()) {
        byte[] head = new byte[4096];
        String asked = new String(head, 0, socket.getInputStream().read(head), UTF_8);
        socket.getOutputStream().write("HTTP/1.1 403 Forbidden\r\n\r\n".getBytes(UTF_8));
        assertThat(asked).startsWith("CONNECT model.invalid:443").doesNotContain(KEY);
        assertThat(call.get()).hasMessageContaining("403");
      }
    }
  }
}
