package io.skillopt.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.state.StateStore;
import io.skillopt.store.jdbc.JdbcMemoryStore;
import io.skillopt.store.jdbc.JdbcStateStore;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class SkilloptAutoConfigurationTest {
  private static final String MINED =
      """
      {"lessons": [{"rule": "Pin versions.", "quotes": [{"message": 1, "text": "pin versions"}]}]}""";

  @TempDir Path folder;
  private final ScriptedModel model = new ScriptedModel();
  private final MeterRegistry meters = new SimpleMeterRegistry();

  /** Boot finds H2 on the class path, and makes a DataSource of a new database. */
  private final ApplicationContextRunner application =
      new ApplicationContextRunner().withUserConfiguration(Application.class);

  private final ApplicationContextRunner withModel =
      application
          .withBean(ChatModel.class, () -> model)
          .withBean(MeterRegistry.class, () -> meters);

  @EnableAutoConfiguration
  static class Application {}

  @BeforeEach
  void mine() {
    model.script =
        prompt ->
            ScriptedModel.saying(prompt.getContents().contains("<conversation>") ? MINED : "{}");
  }

  private static void teach(SkilloptFactory factory, String tenant) throws IOException {
    try (Skillopt skillopt = factory.open(tenant)) {
      skillopt.record("s", "always pin versions, says agent 0047, at door 12", "Done.");
    }
  }

  private static void assertApart(SkilloptFactory factory, String one, String other)
      throws Exception {
    teach(factory, one);
    try (Skillopt first = factory.open(one);
        Skillopt second = factory.open(other)) {
      first.run();
      first.adopt(first.offers().get(0).id());
      first.memory().writeFact("port", "It is 8080.", "Seen in the config.");
      second.run();

      assertThat(second.lessons()).isEmpty();
      assertThat(second.instructions() + second.memoryIndex()).doesNotContain("Pin", "- port");
      assertThat(second.memory().facts()).isEmpty();
    }
    try (Skillopt again = factory.open(one)) {
      assertThat(again.instructions()).contains("Pin versions.");
      assertThat(again.memory().facts()).containsExactly("port");
    }
  }

  @Test
  void tenantsAreApartInTheDataSource() {
    withModel.run(
        context -> {
          assertThat(context)
              .hasSingleBean(JdbcStateStore.class)
              .hasSingleBean(SkilloptAdvisor.class);
          assertThat(context.getBean(StateStore.class).tenants()).isEmpty();
          assertApart(context.getBean(SkilloptFactory.class), "acme", "Acme");
          assertThat(context.getBean(JdbcMemoryStore.class).namespaces()).isNotEmpty();
        });
  }

  @Test
  void aStoreOfTheApplicationsOwnIsUsed() throws IOException {
    StateStore own = new InMemoryStateStore();
    withModel
        .withBean(StateStore.class, () -> own)
        .withPropertyValues("skillopt.jdbc.enabled=false")
        .run(context -> assertApart(context.getBean(SkilloptFactory.class), "acme", "globex"));

    assertThat(own.tenants()).contains("acme");
  }

  @Test
  void tenantsAreApartInFoldersWhateverTheirNames() {
    withModel
        .withClassLoader(new FilteredClassLoader("io.skillopt.store.jdbc"))
        .withPropertyValues("skillopt.directory=" + folder.resolve("tenants"))
        .run(
            context -> {
              SkilloptFactory factory = context.getBean(SkilloptFactory.class);
              assertApart(factory, "../a", "___a");
              assertThatThrownBy(() -> factory.open(" ")).hasMessageContaining("a tenant's name");
            });

    assertThat(folder.toFile().list()).containsExactly("tenants");
    assertThat(folder.resolve("tenants").toFile().list()).hasSize(2);
  }

  @Test
  void withNowhereToKeepTenantsTheStartFailsAndSaysWhy() {
    application
        .withPropertyValues("skillopt.jdbc.enabled=false")
        .run(
            context -> assertThat(context).getFailure().hasMessageContaining("skillopt.directory"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"state-dir", "memory_tenant", "memory.shared", "source", "max-rulez"})
  void aSettingThatJoinsTenantsOrIsUnknownStopsTheStart(String key) {
    application
        .withPropertyValues("skillopt.settings." + key + "=1")
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining(key.replaceAll("[-.]", "_")));
  }

  @Test
  void aVariableGivesTenantsNoFolderInCommon() throws Exception {
    SharedSettings shared = new SharedSettings(Map.of(), Map.of("DSH_HOME", folder + "/common"));
    TenantFolders folders = new TenantFolders(folder);

    try (Skillopt acme = shared.applyTo(folders.builder("acme")).build()) {
      acme.memory().writeFact("port", "It is 8080.", "Seen in the config.");
    }

    assertThat(folder.resolve("common")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"redact-patterns", "redact_patterns[0]"})
  void propertiesBeansAndCustomizersReachTheBuilder(String key) {
    RedactionRule doors =
        (text, findings) ->
            Pattern.compile("door 12")
                .matcher(text)
                .results()
                .forEach(found -> findings.secret(found.start(), found.end()));
    withModel
        .withPropertyValues("skillopt.settings." + key + "=agent \\d{3,5}")
        .withBean(RedactionRule.class, () -> doors)
        .withBean(
            SkilloptCustomizer.class, () -> (tenant, b) -> b.setting("model", "for-" + tenant))
        .run(
            context -> {
              teach(context.getBean(SkilloptFactory.class), "acme");
              context.getBean(SkilloptNights.class).run("acme");
            });

    assertThat(model.prompts.get(0).getContents())
        .contains("pin versions")
        .doesNotContain("0047", "door 12");
    assertThat(model.prompts.get(0).getOptions().getModel()).isEqualTo("for-acme");
  }

  @Test
  void nightsAreMeasuredByMetersThatNameNoTenant() {
    withModel.run(
        context -> {
          SkilloptNights nights = context.getBean(SkilloptNights.class);
          for (String tenant : List.of("acme", "globex")) {
            teach(context.getBean(SkilloptFactory.class), tenant);
            nights.run(tenant);
          }
          assertThat(meters.counter("skillopt.tokens").count())
              .isPositive()
              .isEqualTo(15.0 * model.prompts.size());
          assertThat(meters.counter("skillopt.rules", "state", "undecided").count()).isEqualTo(2);

          model.script =
              prompt -> {
                assertThatThrownBy(() -> nights.run("initech"))
                    .isInstanceOf(SkilloptException.class);
                throw new IllegalStateException("401 - bad key");
              };
          teach(context.getBean(SkilloptFactory.class), "initech");
          assertThatThrownBy(() -> nights.run("initech")).hasRootCauseMessage("401 - bad key");

          assertThat(meters.get("skillopt.nights").timers())
              .extracting(timer -> timer.getId().getTag("outcome"), timer -> timer.count())
              .containsExactlyInAnyOrder(
                  tuple("undecided", 2L), tuple("busy", 1L), tuple("failed", 1L));
          assertThat(meters.getMeters())
              .noneMatch(meter -> meter.getId().toString().contains("acme"));
        });
  }

  @Test
  void itWorksWithoutSpringAi() {
    application
        .withClassLoader(new FilteredClassLoader("org.springframework.ai"))
        .withBean(Backend.class, () -> request -> Reply.of(MINED))
        .run(
            context -> {
              assertThat(context).doesNotHaveBean("skilloptAdvisor");
              assertApart(context.getBean(SkilloptFactory.class), "acme", "globex");
            });
  }

  @Test
  void itCanBeSwitchedOff() {
    application
        .withPropertyValues("skillopt.enabled=false")
        .run(
            context ->
                assertThat(context)
                    .doesNotHaveBean(SkilloptFactory.class)
                    .doesNotHaveBean(StateStore.class));
  }
}
