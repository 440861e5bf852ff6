package io.skillopt.backend.openai;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.support.NamedProvider;

/** The {@code openai} backend: any Chat Completions server. */
@AutoService(BackendProvider.class)
public final class OpenAiProvider extends NamedProvider implements BackendProvider {
  /** For {@link java.util.ServiceLoader} and for embedders. */
  public OpenAiProvider() {
    super(
        "openai",
        "Any Chat Completions server: OpenAI, DeepSeek, vLLM, Ollama, llama.cpp.",
        Options.ALL);
  }

  @Override
  public Backend create(Context context) {
    return new ChatBackend(context, Endpoint.forOpenAi(context));
  }
}
