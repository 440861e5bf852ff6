package io.skillopt.backend.openai;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.support.NamedProvider;
import java.util.List;

/** The {@code azure_openai} backend: the same client, looking at the Azure settings first. */
@AutoService(BackendProvider.class)
public final class AzureOpenAiProvider extends NamedProvider implements BackendProvider {
  /** For {@link java.util.ServiceLoader} and for embedders. */
  public AzureOpenAiProvider() {
    super(
        "azure_openai",
        "Azure OpenAI, or a Chat Completions server named by the AZURE_OPENAI_* variables.",
        Options.ALL);
  }

  @Override
  public List<String> aliases() {
    return List.of("azure-responses", "responses");
  }

  @Override
  public Backend create(Context context) {
    return new ChatBackend(context, Endpoint.forAzure(context));
  }
}
