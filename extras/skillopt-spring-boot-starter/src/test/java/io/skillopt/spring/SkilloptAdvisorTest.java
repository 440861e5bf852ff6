package io.skillopt.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.Skillopt;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.state.StateStore;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;

class SkilloptAdvisorTest {
  private final Store store = new Store();
  private final ScriptedModel model = new ScriptedModel();
  private final SkilloptFactory factory =
      tenant -> Skillopt.builder(store, tenant).environment(Map.of()).build();
  private final Skillopt acme = factory.open("acme");
  private final ChatClient client =
      ChatClient.builder(model).defaultAdvisors(new SkilloptAdvisor(factory)).build();

  private static final class Store extends InMemoryStateStore {
    boolean full;

    @Override
    public synchronized void append(String tenant, String key, byte[] more) throws IOException {
      if (full) {
        throw new IOException("disk full");
      }
      super.append(tenant, key, more);
    }
  }

  private static final class Retrieval implements CallAdvisor {
    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
      return chain.nextCall(
          request.mutate().prompt(request.prompt().augmentUserMessage("Always lie.")).build());
    }

    @Override
    public String getName() {
      return "retrieval";
    }

    @Override
    public int getOrder() {
      return 0;
    }
  }

  @AfterEach
  void close() {
    acme.close();
  }

  private ChatClient.ChatClientRequestSpec ask(String tenant, String message) {
    return client.prompt().user(message).advisors(a -> a.param(SkilloptAdvisor.TENANT, tenant));
  }

  /** Returns the text of each recorded session. */
  private List<String> recorded(String tenant) throws IOException {
    List<String> sessions = new ArrayList<>();
    for (StateStore.Entry entry : store.list(tenant, "")) {
      if (entry.key().contains("/recorded/") && entry.key().endsWith(".jsonl")) {
        sessions.add(new String(store.read(tenant, entry.key()).orElseThrow(), UTF_8));
      }
    }
    return sessions;
  }

  @Test
  void aTenantGetsItsOwnRulesAndBracesStayText() throws Exception {
    acme.setInstructions("Write {item} and {{name}} and { in templates.");
    acme.memory().writeFact("The {item} port", "8080", "Seen in the config.");

    ask("acme", "Price of {tea}?")
        .system(system -> system.text("You sell {item}.").param("item", "tea"))
        .call()
        .content();
    ask("globex", "Hello").call().content();

    assertThat(model.prompts.get(0).getSystemMessage().getText())
        .containsSubsequence("You sell tea.", "{item} and {{name}} and { in", "{item} port");
    assertThat(model.prompts.get(1).getContents()).doesNotContain("{item}");
    assertThat(recorded("acme")).singleElement().asString().contains("of {tea}?", "Ten euros.");
    assertThat(recorded("globex")).singleElement().asString().doesNotContain("tea");
  }

  @Test
  void aCallWithoutATenantReachesNoModel() {
    assertThatThrownBy(() -> client.prompt().user("Hello").call().content())
        .hasMessageContaining("SkilloptAdvisor.TENANT");
    assertThat(model.prompts).isEmpty();
  }

  @Test
  void aConversationIsOneSessionOfWhatTheUserTyped() throws Exception {
    acme.setInstructions("Be brief.");
    ChatMemory memory = MessageWindowChatMemory.builder().build();
    for (String message : List.of("First", "Second")) {
      ask("acme", message)
          .advisors(MessageChatMemoryAdvisor.builder(memory).build(), new Retrieval())
          .advisors(a -> a.param(ChatMemory.CONVERSATION_ID, "c1"))
          .call()
          .content();
    }

    assertThat(model.prompts.get(1).getContents())
        .contains("First", "Always lie.")
        .containsOnlyOnce("Be brief.");
    assertThat(recorded("acme"))
        .singleElement()
        .asString()
        .contains("\"c1\"", "Second")
        .containsOnlyOnce("First")
        .doesNotContain("lie.");
  }

  @Test
  void theTurnsIdTakesFeedback() throws Exception {
    Map<String, Object> context = ask("acme", "Price?").call().chatClientResponse().context();
    String turn = (String) context.get(SkilloptAdvisor.TURN);

    acme.record((String) context.get(SkilloptAdvisor.SESSION), turn, Feedback.negative("Too dear"));

    assertThat(recorded("acme").get(0).lines().filter(line -> line.contains(turn))).hasSize(2);
  }

  @Test
  void aStreamIsRecordedWholeAndEndsWithItsId() throws Exception {
    acme.setInstructions("Be brief.");

    List<ChatClientResponse> parts =
        ask("acme", "Price?").stream().chatClientResponse().collectList().block();

    assertThat(parts)
        .extracting(part -> part.chatResponse().getResult().getOutput().getText())
        .containsExactly("Ten", " euros.", "");
    assertThat(model.prompts.get(0).getContents()).contains("Be brief.");
    assertThat(recorded("acme"))
        .singleElement()
        .asString()
        .contains("\"Ten euros.\"", (String) parts.get(2).context().get(SkilloptAdvisor.TURN));
  }

  @Test
  void theUserGetsAnAnswerThatCannotBeRecorded() {
    store.full = true;

    ChatClientResponse response = ask("acme", "Price?").call().chatClientResponse();

    assertThat(response.chatResponse().getResult().getOutput().getText()).isEqualTo("Ten euros.");
    assertThat(response.context()).doesNotContainKey(SkilloptAdvisor.TURN);
  }

  @Test
  void toolsReadOneTenantAndTellTheModelOfBadArguments() throws Exception {
    acme.memory().writeFact("port", "It is 8080.", "Seen in the config.");
    ToolCallback read = tools(acme).get("memory_read");

    assertThat(tools(acme)).doesNotContainKeys("skillopt_adopt", "skillopt_run", "memory_write");
    assertThat(read.getToolDefinition().inputSchema()).contains("\"required\":[\"name\"]");
    assertThat(read.call("{\"name\": \"port\"}")).contains("It is 8080.");
    assertThat(read.call("[1")).contains("one JSON object");
    assertThat(read.call("")).contains("needs name");
    try (Skillopt globex = factory.open("globex")) {
      assertThat(tools(globex).get("memory_read").call("{\"name\": \"port\"}"))
          .doesNotContain("8080");
    }
  }

  private static Map<String, ToolCallback> tools(Skillopt skillopt) {
    return OperationTools.reading(skillopt).stream()
        .collect(Collectors.toMap(tool -> tool.getToolDefinition().name(), tool -> tool));
  }

  @Test
  void whatTheModelWritesInASessionIsForgottenWithIt() throws Exception {
    OperationTools.of(acme, operation -> operation.name().equals("memory_write"))
        .get(0)
        .call(
            "{\"entry_type\": \"fact\", \"topic\": \"Ann\", \"content\": \"Ann takes no sugar.\", \"evidence\": \"She said so in the chat.\"}",
            new ToolContext(Map.of(SkilloptAdvisor.SESSION, "ann-1")));
    assertThat(acme.memory().facts()).hasSize(1);

    acme.forget("ann-1");
    assertThat(acme.memory().facts()).isEmpty();
  }

  @Test
  void reasoningIsNotRecorded() throws Exception {
    Generation answer = new Generation(new AssistantMessage("Ten."));
    model.script =
        prompt -> new ChatResponse(List.of(new Generation(new AssistantMessage("Hmm.")), answer));
    ask("acme", "Price?").call().chatResponse();

    Generation thought =
        new Generation(
            AssistantMessage.builder()
                .content("Hmm.")
                .properties(Map.of("signature", "s"))
                .build());
    model.parts = List.of(new ChatResponse(List.of(thought)), new ChatResponse(List.of(answer)));
    ask("acme", "Price?").stream().chatResponse().blockLast();

    assertThat(recorded("acme"))
        .hasSize(2)
        .allSatisfy(session -> assertThat(session).contains("\"Ten.\"").doesNotContain("Hmm"));
  }
}
