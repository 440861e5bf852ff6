package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.Skillopt;
import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.memory.FileMemoryStoreProvider;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Embedded instances with one home, and the real memory plugin. */
class TenantMemoryTest {
  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void createAHome() throws IOException {
    sandbox = new Sandbox(folder);
  }

  private Skillopt.Builder tenant(String name) {
    return Skillopt.builder(folder.resolve(name).resolve("agent")).environment(sandbox.environment);
  }

  private static Map<String, Object> write(Skillopt skillopt, String namespace, String content)
      throws Exception {
    return skillopt
        .call(
            "memory_write",
            Map.of(
                "entry_type",
                "fact",
                "topic",
                "Plan",
                "content",
                content,
                "evidence",
                "billing said so",
                "namespace",
                namespace))
        .data();
  }

  private static String read(Skillopt skillopt, String namespace) throws Exception {
    return skillopt.call("memory_read", Map.of("name", "Plan", "namespace", namespace)).text();
  }

  private static String everything(Skillopt skillopt) throws Exception {
    return skillopt.memoryIndex()
        + skillopt.call("memory_list", Map.of()).data()
        + skillopt.call("memory_search", Map.of("query", "plan", "all_namespaces", true)).data();
  }

  private void writeShared(String content) {
    assertThat(
            sandbox
                .run(
                    "memory",
                    "write",
                    "--type=fact",
                    "--topic=Plan",
                    "--content=" + content,
                    "--evidence=billing said so")
                .exit())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTenantReachesNothingButItsOwn(boolean givenStore) throws Exception {
    writeShared("shared");
    Skillopt.Builder first = tenant("a");
    Skillopt.Builder second = tenant("b");
    if (givenStore) {
      MemoryStore store =
          new FileMemoryStoreProvider().create(Context.builder(sandbox.home, folder).build());
      first.memoryStore(store);
      second.memoryStore(store);
    }
    try (Skillopt a = first.build();
        Skillopt b = second.build()) {
      String own = (String) write(a, "", "gold").get("namespace");
      String team = (String) write(a, "team", "silver").get("namespace");

      assertThat(everything(b)).doesNotContain("Plan", own);
      for (String namespace : List.of("", "default", "team", own, team)) {
        assertThat(read(b, namespace)).startsWith("Nothing has that name");
      }
      for (String namespace : List.of("default", "team", own)) {
        write(b, namespace, "bronze");
      }
      assertThat(List.of(read(a, ""), read(a, "default"), read(a, own)))
          .allMatch(text -> text.startsWith("gold"));
      assertThat(everything(a))
          .contains("[L2] Plan", "gold", "silver")
          .doesNotContain("bronze", "shared");
      assertThat(sandbox.run("memory", "read", "Plan").out()).startsWith("shared");
      assertThat(sandbox.pipe(Json.compact(Map.of("namespace", own)), "call", "memory_list").err())
          .contains("another project's");
    }
  }

  @Test
  void aTenantThatIsToldToShareReadsWhatIsAlreadyStored() throws Exception {
    writeShared("gold");

    try (Skillopt a = tenant("a").setting("memory_shared", true).build()) {
      assertThat(read(a, "")).startsWith("gold");
    }
  }

  @Test
  void noConfigFileMakesATenantShare() throws Exception {
    writeShared("gold");
    for (Path base : List.of(sandbox.home, folder.resolve("a/agent"))) {
      Sandbox.write(base.resolve(".skillopt-sleep/config.json"), "{\"memory_shared\": true}");
    }

    try (Skillopt a = tenant("a").readConfigFiles().build()) {
      assertThat(everything(a)).doesNotContain("gold");
    }
  }

  @Test
  void whatIsStoredCanBeMovedToATenantWithItsHistoryAndRules() throws Exception {
    writeShared("silver");
    writeShared("gold");
    sandbox.run(
        "memory",
        "write",
        "--type=sop",
        "--topic=Refund",
        "--content=Ask first.",
        "--evidence=it went through");
    Path root = sandbox.home.resolve(".dsh/memory");
    Files.writeString(root.resolve("index.txt"), "- Be polite.\n", StandardOpenOption.APPEND);

    try (Skillopt a = tenant("a").build();
        Skillopt sharing = tenant("b").setting("memory_shared", true).build()) {
      Path own = root.resolve((String) a.call("memory_list", Map.of()).data().get("namespace"));
      Files.createDirectory(own);
      for (String name : List.of("facts.md", "sops", "index.txt", ".history", "memory-meta.json")) {
        Files.move(root.resolve(name), own.resolve(name));
      }

      assertThat(a.memoryIndex()).contains("Plan", "refund", "- Be polite.");
      assertThat(a.call("memory_history", Map.of("topic", "Plan")).text())
          .contains("silver", "gold");
      assertThat(write(a, "", "platinum")).containsEntry("action", "updated");
      assertThat(sharing.memoryIndex()).doesNotContain("Plan", "refund", "polite");
    }
  }

  @Test
  void aNamedTenantKeepsItsMemoryInAnyFolder() throws Exception {
    String own;
    try (Skillopt a = tenant("a").setting("memory_tenant", "acme").build()) {
      own = (String) write(a, "", "gold").get("namespace");
    }

    assertThat(sandbox.run("memory", "read", "Plan", "--memory-tenant", "acme").out())
        .startsWith("gold");
    for (String name : List.of("Acme", own.substring("tenant__".length()))) {
      try (Skillopt other = tenant("a").setting("memory_tenant", name).build()) {
        assertThat(everything(other)).doesNotContain("gold");
        assertThat((String) write(other, "", "bronze").get("namespace")).doesNotStartWith(own);
      }
    }
  }

  @Test
  void aRestoredVersionIsForgottenWithItsSessionWhoseSecretIdIsNeverStored() throws Exception {
    String monday = "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY";
    try (Skillopt acme = tenant("acme").build()) {
      acme.memory().from(monday).writeFact("Plan", "Gold", "billing said so");
      acme.memory().from("tuesday").writeFact("Plan", "Silver", "billing said so");
      acme.call("memory_rollback", Map.of("entry_type", "fact", "topic", "Plan"));
      try (Stream<Path> files = Files.walk(folder)) {
        assertThat(files.filter(Files::isRegularFile))
            .allSatisfy(file -> assertThat(file).content().doesNotContain(monday));
      }

      acme.forget(monday);
      assertThat(acme.call("memory_history", Map.of("topic", "Plan")).text())
          .contains("Silver")
          .doesNotContain("Gold");
      acme.forget("tuesday");
      assertThat(acme.memory().facts()).isEmpty();
    }
  }

  @Test
  void theOperatorReachesATenantByItsFolder() throws Exception {
    Path project = Files.createDirectories(folder.resolve("a/agent"));
    try (Skillopt a = tenant("a").build()) {
      write(a, "", "gold");
    }

    assertThat(
            sandbox
                .run(
                    "memory",
                    "read",
                    "Plan",
                    "--project",
                    project.toString(),
                    "--memory-shared=false")
                .out())
        .startsWith("gold");
  }
}
