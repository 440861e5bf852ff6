package io.skillopt.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest {
  @TempDir Path home;
  private Tools memory;

  @BeforeEach
  void open() {
    memory = new Tools(home);
  }

  @Test
  void readingAnAbsentStoreCreatesNothing() throws Exception {
    assertThat(memory.listed("facts")).isEmpty();
    assertThat(memory.read("index")).contains("[RULES]");
    assertThat(memory.found("anything")).isEmpty();
    assertThat(memory.root).doesNotExist();
  }

  @Test
  void theFirstWriteLaysOutPrivateFiles() throws Exception {
    assertThat(memory.write("sop", "Release a hotfix", "Tag it."))
        .containsEntry("path", "sops/release-a-hotfix.md")
        .containsEntry("action", "created")
        .containsEntry(
            "index", Map.of("index_lines", 8, "max_index_lines", 30, "over_limit", false));
    assertThat(memory.file("sops/release-a-hotfix.md"))
        .isEqualTo("# Release a hotfix\n\nTag it.\n\n> 证据: ran it\n");
    assertThat(memory.file("memory_management_sop.md")).contains("No execution, no memory");
    try (Stream<Path> files = Files.walk(memory.root)) {
      for (Path file : files.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .endsWith("------");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Release a hotfix", "release-a-hotfix", "RELEASE A HOTFIX"})
  void anSopIsUpdatedByAnyOfItsNames(String name) throws Exception {
    memory.write("sop", "Release a hotfix", "one");
    assertThat(memory.write("sop", name, "two")).containsEntry("action", "updated");
    assertThat(memory.read("sops/release-a-hotfix.md")).startsWith("# Release a hotfix\n\ntwo");
  }

  @ParameterizedTest
  @CsvSource({
    "the server has pid 4242,process id",
    "进程号 4242,process id",
    "logs are in /tmp/build-81/out,temporary path",
    "use request id: req_81ab,one-time id"
  })
  void passingStateIsKeptWithAWarning(String content, String why) throws Exception {
    assertThat(Tools.texts(memory.fact("note", content).get("warnings")))
        .singleElement()
        .asString()
        .contains(why);
    assertThat(memory.read("note")).startsWith(content);
  }

  @Test
  void aModelMayNameItsSessionAndRelatedTopics() throws Exception {
    memory.call(
        "write",
        "entry_type",
        "fact",
        "topic",
        "Port",
        "content",
        "It is 9",
        "evidence",
        "ran ss -l",
        "sourceSession",
        "abc",
        "related",
        List.of("Deploy"));

    assertThat(memory.file("memory-meta.json")).contains("\"abc\"", "\"Deploy\"");
  }

  @Test
  void lastingFactsDrawNoWarning() throws Exception {
    assertThat(
            Tools.texts(
                memory.fact("web", "The pid file is ./tmp/web.pid; port 8080.").get("warnings")))
        .isEmpty();
    assertThat(
            Tools.texts(memory.fact("API token", "It is kept in the team vault.").get("warnings")))
        .isEmpty();
  }

  @Test
  void aNearDuplicateIsPointedOut() throws Exception {
    memory.fact("Staging database", "Postgres on staging listens on port 5434");
    assertThat(memory.fact("pg port", "staging Postgres listens on port 5434 now"))
        .containsEntry("duplicate_of", "Staging database");
    assertThat(memory.fact("JDK", "The build needs JDK 21")).doesNotContainKey("duplicate_of");
  }

  @Test
  void longContentIsRefused() {
    assertThatThrownBy(() -> memory.fact("long", "word ".repeat(1000)))
        .hasMessageContaining("may have 4000");
  }

  @Test
  void aStaleRevisionIsRefused() throws Exception {
    Object revision = memory.fact("db", "port 1").get("revision");
    memory.save("facts.md", memory.file("facts.md").replace("port 1", "port 2"));
    assertThatThrownBy(
            () ->
                memory.call(
                    "write",
                    "entry_type",
                    "fact",
                    "topic",
                    "db",
                    "content",
                    "port 3",
                    "evidence",
                    "psql",
                    "expected_revision",
                    revision))
        .hasMessageContaining("has changed");
  }

  @Test
  void searchRanksRareWordsFirstAndSeesEditsByHand() throws Exception {
    memory.fill(20);
    memory.fact("broker", "Kafka is on port 9092");
    assertThat(memory.found("what is the port of kafka")).hasSize(8).startsWith("broker");
    assertThat(memory.found("the of")).isEmpty();
    memory.save("facts.md", memory.file("facts.md").replace("Kafka", "Redis"));
    assertThat(memory.found("kafka")).isEmpty();
    memory.call("archive", "topic", "broker");
    assertThat(memory.found("redis")).containsExactly("broker");
    assertThat(
            (List<?>)
                memory.call("search", "query", "redis", "include_archived", false).get("results"))
        .isEmpty();
  }

  @Test
  void theProjectsNamespaceIsUsedOnlyOnceItExists() throws Exception {
    Path project = Files.createDirectories(home.resolve("My Orchard"));
    Files.writeString(
        Files.createDirectory(home.resolve("tree")).resolve("HEAD"), "ref: refs/heads/fix/login\n");
    Files.writeString(project.resolve(".git"), "gitdir: ../tree\n");
    Tools inProject = new Tools(home, project);
    assertThat(inProject.fact("a", "shared thing")).containsEntry("namespace", "default");
    inProject.call("index", "namespace", "My Orchard__fix/login");
    assertThat(inProject.fact("b", "own thing"))
        .containsEntry("namespace", "my-orchard__fix-login");
    assertThat(
            Tools.column(
                inProject.call("search", "query", "thing", "all_namespaces", true).get("results"),
                "name"))
        .containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aModelReachesSharedNamespacesButNoOtherProjects() throws Exception {
    Tools client = new Tools(home, home.resolve("client"));
    for (String namespace : List.of("client__main", "team")) {
      client.call(
          "write",
          "entry_type",
          "fact",
          "topic",
          "Port",
          "content",
          "It is 81.",
          "evidence",
          "ran it",
          "namespace",
          namespace);
    }
    Tools shop = new Tools(home, home.resolve("shop"));

    assertThatThrownBy(() -> shop.call("read", "name", "Port", "namespace", "Client__main"))
        .hasMessageContaining("another project's");
    assertThat(shop.call("list").get("namespaces").toString())
        .contains("team")
        .doesNotContain("client");
    assertThat(shop.call("search", "query", "port", "all_namespaces", true).toString())
        .contains("team")
        .doesNotContain("client");
    assertThat(client.call("search", "query", "port", "all_namespaces", true).toString())
        .contains("client__main");
  }

  @Test
  void evidenceIsPrintedInEnglishAndStoredAsTheDshPluginHasIt() throws Exception {
    memory.fact("db", "port 1");
    memory.fact("db", "port 2");
    memory.write("sop", "db", "Restart it.");

    assertThat(memory.command("read", "name", "db").text())
        .contains("Restart it.\n\n> Evidence: ran it", "port 2\n\n> Evidence: ran it")
        .isASCII();
    assertThat(memory.command("history", "topic", "db", "entry_type", "fact").text())
        .contains("port 1\n\n> Evidence: ran it")
        .isASCII();
    assertThat(memory.file("facts.md")).contains("> 证据: ran it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"> Evidence: psql", ">EVIDENCE:psql", "> 证据：psql"})
  void evidenceMayBeTypedAsItIsPrinted(String line) throws Exception {
    memory.save("facts.md", "## db\nport 1\n\n" + line);

    assertThat(Tools.column(memory.call("history", "topic", "db").get("versions"), "evidence"))
        .containsExactly("psql");
  }

  @Test
  void rulesAreNeverCut() throws Exception {
    String rules = "[RULES]\n" + "-  keep {{this}} \n\n".repeat(20);
    memory.save("index.txt", "<!-- AUTO-BEGIN -->\nmy note\n<!-- AUTO-END -->\n\n\n" + rules);
    memory.fill(5);
    assertThat(memory.call("index")).containsEntry("over_limit", true);
    assertThat(memory.file("index.txt"))
        .endsWith("my note\n" + rules)
        .contains("service 4 port | 4 more");
  }

  @Test
  void anIndexWithoutMarkersIsKept() throws Exception {
    memory.save("index.txt", "[RULES]\n- mine");
    memory.fact("db", "x");
    memory.call("index");
    assertThat(memory.file("index.txt"))
        .isEqualTo("[RULES]\n- mine\n<!-- AUTO-BEGIN -->\n[L2] db\n<!-- AUTO-END -->\n");
  }

  @Test
  void entriesTypedByHandAreCheckedAndCanBeRestored() throws Exception {
    memory.save("facts.md", "## db\nfirst\n## db\nsecond\n");
    memory.save("sops/Notes.md", "no title here");
    assertThat(Tools.texts(memory.call("index").get("warnings")))
        .hasSize(3)
        .allMatch(each -> each.contains("no evidence"));
    assertThat(memory.read("db (2)")).isEqualTo("second");
    assertThat(memory.read("Notes")).isEqualTo("no title here");
    memory.fact("db", "third");
    memory.call("rollback", "topic", "db");
    assertThat(memory.read("db")).isEqualTo("first");
    memory.save("facts.md", "");
    memory.call("rollback", "topic", "db");
    assertThat(memory.read("db")).startsWith("third");
  }

  @Test
  void damagedFilesAreNamedAndLeftAlone() throws Exception {
    memory.save("memory-meta.json", "{\"facts\": {");
    assertThatThrownBy(() -> memory.fact("db", "x"))
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("memory-meta.json");
    assertThat(memory.file("memory-meta.json")).isEqualTo("{\"facts\": {");
    memory.save("memory-meta.json", "");
    Files.writeString(memory.root.resolve("facts.md"), "## db", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> memory.fact("db", "x")).hasMessageContaining("facts.md is not UTF-8");
  }

  @Test
  void aModelThatSeesOnlyTheTextLearnsTheRevision() throws Exception {
    Object revision = memory.fact("db", "port 1").get("revision");

    assertThat(memory.text("read", "name", "db")).endsWith("Revision: " + revision);
    assertThat(memory.command("read", "name", "db").text()).doesNotContain("Revision");
  }
}
