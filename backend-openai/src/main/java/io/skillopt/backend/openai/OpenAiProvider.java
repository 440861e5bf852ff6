package io.skillopt.backend.openai;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import java.util.List;

/** The {@code openai} backend: any Chat Completions server. */
@AutoService(BackendProvider.class)
public final class OpenAiProvider implements BackendProvider {
  /** For {@link java.util.ServiceLoader} and for embedders. */
  public OpenAiProvider() {}

  @Override
  public String name() {
    return "openai";
  }

  @Override
  public String description() {
    return "Any Chat Completions server: OpenAI, DeepSeek, vLLM, Ollama, llama.cpp.";
  }

  @Override
  public List<Setting<?>> settings() {
    return Options.ALL;
  }

  @Override
  public Backend create(Context context) {
    return new ChatBackend(context, Endpoint.forOpenAi(context));
  }
}
