package io.skillopt.memory;

import static io.skillopt.memory.Tools.column;
import static io.skillopt.memory.Tools.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several projects on one store. */
class ProjectsTest {
  abstract static class OnAnyStore {
    @TempDir Path home;
    MemoryStore store;
    Tools shop;
    Tools blog;

    abstract MemoryStore open();

    @BeforeEach
    void createTwoProjects() throws IOException {
      store = open();
      shop = project("work/shop");
      blog = project("work/blog");
    }

    Tools project(String path) throws IOException {
      return new Tools(home, Files.createDirectories(home.resolve(path)), store);
    }

    void checkOut(String head) throws IOException {
      Files.writeString(
          Files.createDirectories(home.resolve("work/shop/.git")).resolve("HEAD"), head);
    }

    /** Stores an entry as the DSH memory plugin does, with no word of its project. */
    void unsigned(String namespace, String topic, String content) throws IOException {
      store.write(
          MemoryEntry.builder(namespace, MemoryEntry.FACT, topic)
              .content(content)
              .evidence("saw it")
              .build(),
          MemoryStore.ABSENT);
    }

    @Test
    void twoProjectsEachKeepTheirEntryOfOneTopic() throws Exception {
      assertThat(shop.fact("Staging DB", "port 5434")).containsEntry("namespace", "default");
      shop.fact("JDK", "in /opt/jdk");

      assertThat(texts(blog.fact("Staging DB", "port 3306").get("warnings")))
          .anyMatch(warning -> warning.contains("namespace of its own"));
      assertThat(
              texts(shop.fact("Staging DB", "port 5435", "namespace", "default").get("warnings")))
          .noneMatch(warning -> warning.contains("project"));

      assertThat(shop.read("Staging DB")).startsWith("port 5435");
      assertThat(blog.read("Staging DB")).startsWith("port 3306");
      assertThat(blog.read("JDK")).startsWith("in /opt/jdk");
      assertThat(blog.listed("facts")).containsExactly("Staging DB", "JDK");
      assertThat(blog.read("index")).containsOnlyOnce("Staging DB").contains("JDK");
      assertThat(column(blog.call("search", "query", "port", "limit", 1).get("results"), "snippet"))
          .containsExactly("port 3306");
      assertThat(blog.found("5435")).isEmpty();
      assertThat(blog.call("search", "query", "5435", "all_namespaces", true).toString())
          .contains("port 5435");
      assertThat(shop.call("search", "query", "port", "all_namespaces", true).toString())
          .doesNotContain("3306");
      assertThat(blog.call("read", "name", "JDK").toString()).doesNotContain("shop");
    }

    @Test
    void projectsThatRaceForATopicEachKeepTheirs() throws Exception {
      List<Tools> projects = new ArrayList<>();
      List<Callable<Object>> writes = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        Tools project = project(i + "/app");
        String content = "port " + i;
        projects.add(project);
        writes.add(() -> project.fact("db", content));
      }
      ExecutorService threads = Executors.newFixedThreadPool(6);
      try {
        for (Future<Object> write : threads.invokeAll(writes)) {
          write.get();
        }
      } finally {
        threads.shutdownNow();
      }
      for (int i = 0; i < 6; i++) {
        assertThat(projects.get(i).read("db")).startsWith("port " + i);
      }
    }

    @Test
    void replacingWhatIsNotOnesOwnIsNeverSilent() throws Exception {
      shop.fact("db", "port 1");
      unsigned("default", "cache", "port 2");

      assertThat(blog.fact("db", "port 3", "namespace", "default").get("warnings").toString())
          .contains("another project wrote");
      assertThat(blog.fact("cache", "port 4").get("warnings").toString())
          .contains("another project may have written");
      shop.command("rollback", "topic", "db");
      blog.fact("db", "port 5");
      assertThat(shop.read("db")).startsWith("port 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"archive", "rollback"})
    void aModelChangesAnotherProjectsSharedEntryOnlyByNamingTheRoot(String operation)
        throws Exception {
      shop.fact("db", "port 1");
      shop.fact("db", "port 2");

      assertThatThrownBy(() -> blog.call(operation, "topic", "db"))
          .hasMessageContaining("namespace default");
      assertThat(shop.read("db")).startsWith("port 2");
      assertThat(
              blog.call(operation, "topic", "db", "namespace", "default")
                  .get("warnings")
                  .toString())
          .contains("another project wrote");
      assertThat(shop.read("db")).doesNotContain("port 2");
    }

    @Test
    void aRestoredVersionIsItsWritersWhoeverRestoresIt() throws Exception {
      shop.fact("db", "port 1");
      shop.fact("db", "port 2");
      blog.command("rollback", "topic", "db");
      blog.command("rollback", "topic", "db");
      assertThat(blog.fact("db", "port 3").get("namespace")).isNotEqualTo("default");
      assertThat(shop.read("db")).startsWith("port 2");

      Tools wiki = project("work/wiki");
      wiki.fact("db", "port 4", "namespace", "default");
      wiki.command("rollback", "topic", "db");
      assertThat(wiki.fact("db", "port 5").get("namespace")).isNotEqualTo("default");
      assertThat(shop.call("read", "name", "db").toString())
          .contains("port 2")
          .doesNotContain("wiki");
      shop.command("rollback", "topic", "db");
      assertThat(shop.fact("db", "port 6").get("namespace")).isNotEqualTo("default");
    }

    @Test
    void outsideGitASubFolderHasItsProjectsEntries() throws Exception {
      blog.fact("Cache", "the blog's");
      shop.fact("Cache", "the shop's");
      Tools sub = project("work/shop/src/main");

      assertThat(sub.read("Cache")).startsWith("the shop's");
      assertThat(sub.fact("Cache", "a new one").get("warnings").toString())
          .doesNotContain("project");
      assertThat(shop.read("Cache")).startsWith("a new one");
      assertThat(shop.fact("Cache", "the last").get("warnings").toString())
          .doesNotContain("project");
      assertThat(blog.read("Cache")).startsWith("the blog's");

      Files.createDirectories(home.resolve("work/shop/vendor/.git"));
      assertThat(project("work/shop/vendor").read("Cache")).startsWith("the blog's");
    }

    @Test
    void archivingOnesOwnEntryUncoversTheSharedOne() throws Exception {
      shop.fact("db", "port 1");
      blog.fact("db", "port 2");

      assertThat(blog.call("archive", "topic", "db").get("warnings").toString())
          .contains("default is read instead");
      blog.command("archive", "topic", "db");
      assertThat(blog.read("db")).startsWith("port 1");
      blog.call("rollback", "topic", "db");
      assertThat(blog.read("db")).startsWith("port 2");
    }

    @Test
    void theRevisionOfASharedEntryGuardsTheWriteThatCoversIt() throws Exception {
      Object stale = shop.fact("db", "port 1").get("revision");
      Object fresh = shop.fact("db", "port 2").get("revision");

      assertThatThrownBy(() -> blog.fact("db", "port 3", "expected_revision", stale))
          .hasMessageContaining("has changed");
      blog.fact("db", "port 3", "expected_revision", fresh);
      assertThatThrownBy(() -> blog.fact("db", "port 4", "expected_revision", fresh))
          .hasMessageContaining("has changed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ref: refs/heads/main", "ref: refs/heads/new/idea", "4b825dc642cb"})
    void everyBranchReadsAndUpdatesTheNamespacesOfAllBranches(String head) throws Exception {
      unsigned("shop__main", "db", "port 1");
      unsigned("shop__fix-login", "login", "needs a cookie");
      unsigned("shop__old__main", "other", "of the folder shop__old");
      unsigned("default", "JDK", "in /opt/jdk");
      checkOut(head);

      assertThat(shop.listed("facts")).containsExactlyInAnyOrder("db", "login", "JDK");
      assertThat(shop.fact("login", "needs a token"))
          .containsEntry("namespace", "shop__fix-login")
          .containsEntry("action", "updated");
      assertThat(column(shop.call("history", "topic", "login").get("versions"), "content"))
          .containsExactly("needs a cookie", "needs a token");
      assertThat(shop.fact("queue", "port 5672").get("namespace")).asString().startsWith("shop__");
      assertThat(blog.listed("facts")).containsExactly("JDK");
    }

    @Test
    void whereBranchesDisagreeTheCurrentOneWins() throws Exception {
      unsigned("shop__dev", "db", "port 1");
      unsigned("shop__fix__db", "db", "port 2");
      unsigned("shop__main", "db", "port 3");

      checkOut("ref: refs/heads/Main\r\n");
      assertThat(shop.read("db")).startsWith("port 3");
      checkOut("ref: refs/heads/fix__db\n");
      assertThat(shop.read("db")).startsWith("port 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop__main", "shop"})
    void projectsOfOneFolderNameDoNotMix(String namespace) throws Exception {
      Tools namesake = project("client/shop");
      unsigned(namespace, "old", "from before");
      shop.fact("db", "port 1");
      namesake.fact("db", "port 2");
      namesake.fact("queue", "port 3");

      assertThat(shop.listed("facts")).containsExactly("old", "db");
      assertThat(shop.read("db")).startsWith("port 1");
      assertThat(namesake.listed("facts")).containsExactly("db", "queue");
      assertThat(blog.listed("facts")).isEmpty();
      Object theirs = namesake.call("list").get("namespace");
      assertThatThrownBy(() -> shop.call("list", "namespace", theirs))
          .hasMessageContaining("another project's");
      for (Tools other : List.of(namesake, blog)) {
        assertThatThrownBy(() -> other.call("list", "namespace", namespace))
            .hasMessageContaining("another project's");
        assertThat(other.call("search", "query", "before", "all_namespaces", true).get("results"))
            .isEqualTo(List.of());
      }

      namesake.command(
          "write",
          "namespace",
          namespace,
          "entry_type",
          "fact",
          "topic",
          "Ours too",
          "content",
          "A second clone.",
          "evidence",
          "git remote");
      assertThat(namesake.read("old")).startsWith("from before");
    }

    @Test
    void aWriteFromAnUnrelatedFolderTakesNoNamespaceAway() throws Exception {
      blog.command(
          "write",
          "namespace",
          "shop__main",
          "entry_type",
          "fact",
          "topic",
          "db",
          "content",
          "port 1",
          "evidence",
          "psql");

      assertThat(shop.read("db")).startsWith("port 1");
      assertThat(blog.listed("facts")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "shop", "shop__main"})
    void aRenamedRepositoryKeepsItsMemory(String namespace) throws Exception {
      checkOut("ref: refs/heads/main");
      Files.writeString(home.resolve("work/shop/.git/description"), "");
      shop.fact("JDK", "in /opt");
      blog.fact("db", "port 1");
      shop.fact("db", "port 2", "namespace", namespace);
      Files.move(home.resolve("work/shop"), home.resolve("work/store"));
      Tools renamed = project("work/store");

      assertThat(renamed.read("db")).startsWith("port 2");
      assertThat(renamed.fact("db", "port 3").get("warnings").toString()).doesNotContain("another");
      assertThat(renamed.call("read", "name", "db").toString())
          .contains("port 3")
          .doesNotContain(home.toString());
      assertThat(renamed.command("archive", "topic", "JDK").text()).doesNotContain("another");
      assertThat(project("work/wiki").read("db")).startsWith("port 1");
    }

    private Tools workingIn(String folder) throws IOException {
      return new Tools(
          home,
          store,
          Context.builder(home, home.resolve("work/shop"))
              .workingDirectory(Files.createDirectories(home.resolve(folder))));
    }

    @Test
    void inAWorktreeItsOwnBranchWins() throws Exception {
      unsigned("shop__main", "db", "port 1");
      unsigned("shop__topic", "db", "port 2");
      checkOut("ref: refs/heads/main");
      Tools worktree = workingIn("work/tree");
      Path admin = Files.createDirectories(home.resolve("work/shop/.git/worktrees/tree"));
      Files.writeString(admin.resolve("HEAD"), "ref: refs/heads/topic\n");
      Files.writeString(home.resolve("work/tree/.git"), "gitdir: " + admin + "\n");
      assertThat(worktree.read("db")).startsWith("port 2");

      Files.write(home.resolve("work/tree/.git"), new byte[] {-1, -2});
      assertThat(worktree.read("db")).startsWith("port 1");
    }

    @Test
    void aNamespaceNamedAfterASubFolderStillOpensThereButTakesNothingNew() throws Exception {
      unsigned("api__main", "db", "port 1");
      checkOut("ref: refs/heads/main");
      Tools api = workingIn("work/shop/api");

      assertThat(api.read("db")).startsWith("port 1");
      assertThat(api.call("history", "topic", "db", "namespace", "api__main")).isNotEmpty();
      api.fact("queue", "port 2");
      assertThat(shop.listed("facts")).containsExactly("queue");
      assertThat(blog.listed("facts")).isEmpty();
    }

    @Test
    void replacingAnUnsignedEntryOfANeutralNamespaceIsNotSilent() throws Exception {
      unsigned("team", "db", "port 1");
      unsigned("shop", "db", "port 1");

      assertThat(shop.fact("db", "port 2", "namespace", "team").get("warnings").toString())
          .contains("may have written");
      assertThat(shop.fact("db", "port 2").get("warnings").toString()).doesNotContain("project");
    }

    @Test
    void aMovedProjectKeepsItsMemory() throws Exception {
      blog.fact("db", "port 1");
      shop.fact("db", "port 2");
      Files.move(home.resolve("work"), home.resolve("code"));

      assertThat(project("code/shop").read("db")).startsWith("port 2");
      assertThat(project("code/blog").fact("db", "port 3")).containsEntry("namespace", "default");
    }

    @Test
    void theIndexOfSeveralLayersKeepsItsLimits() throws Exception {
      for (int i = 0; i < 40; i++) {
        unsigned(
            i % 2 == 0 ? "default" : "shop__b" + i % 6,
            i + " " + "long name ".repeat(11).strip(),
            "x");
      }
      unsigned("default", "JDK", "in /opt/jdk");
      shop.write("sop", "release", "Tag it.");

      String index = shop.read("index");
      assertThat(index).contains("release", "more left out").hasSizeLessThanOrEqualTo(4096);
      assertThat(index.lines()).hasSizeLessThanOrEqualTo(30);
    }

    @Test
    void aProjectsPathIsNeverTakenForASecret() throws Exception {
      Tools odd = project("password=Tr0ub4dor" + "-3xQ9z/app");

      assertThat(odd.fact("db", "port 1")).containsEntry("action", "created");
    }
  }

  @Nested
  class OnAStoreOfOnesOwn extends OnAnyStore {
    @Override
    MemoryStore open() {
      return new MapStore();
    }

    @Test
    void aFullIndexLeavesNoNoteAmongTheRules() throws Exception {
      for (int i = 0; i < 30; i++) {
        unsigned("default", "topic " + i, "x");
      }
      unsigned("shop", "db", "port 1");

      assertThat(shop.read("index")).contains("db", "topic 29").endsWith("[RULES]\n");
    }
  }

  @Nested
  class OnFiles extends OnAnyStore {
    @Override
    MemoryStore open() {
      return new Tools(home).store;
    }

    @Test
    void anEntrySeenBeforeItWasSignedCannotBeReplaced() throws Exception {
      shop.fact("db", "port 1");
      Path meta;
      try (Stream<Path> files = Files.walk(home)) {
        meta = files.filter(file -> file.endsWith("memory-meta.json")).findFirst().orElseThrow();
      }
      String signed = Files.readString(meta);
      Files.delete(meta);
      MemoryEntry halfWritten = store.read("default", MemoryEntry.FACT, "db").orElseThrow();
      Files.writeString(meta, signed);

      assertThatThrownBy(
              () ->
                  store.write(
                      halfWritten.toBuilder().content("port 2").build(), halfWritten.revision()))
          .hasMessageContaining("has changed");
      assertThat(shop.read("db")).startsWith("port 1");
    }

    @Test
    void theIndexHasTheRulesOfEveryLayer() throws Exception {
      shop.save("index.txt", "\uFEFF[Rules]\r\n- Ask before deleting.\r\n");
      shop.fact("JDK", "in /opt/jdk");
      for (String namespace : List.of("shop__dev", "shop__main")) {
        shop.call("index", "namespace", namespace);
        shop.save(
            namespace + "/index.txt", shop.file(namespace + "/index.txt") + "- Never push.\n");
      }
      shop.fact("db", "port 1");
      shop.save("shop__main/index.txt", shop.file("shop__main/index.txt").replace("L1]", "L1] "));

      assertThat(shop.read("index"))
          .startsWith("# [Memory Index - L1]")
          .endsWith(
              "[L2] db\n[L2] JDK\n<!-- AUTO-END -->\n[RULES]\n- Never push.\n- Ask before deleting.\n");
      assertThat(shop.file("index.txt")).doesNotContain("db", "push");
    }

    @Test
    void aDamagedNamespaceStopsOnlyTheCallsThatNeedIt() throws Exception {
      shop.save("team/memory-meta.json", "{");

      assertThat(shop.listed("namespaces")).containsExactly("default");
      assertThatThrownBy(() -> shop.call("list", "namespace", "team"))
          .hasMessageContaining("memory-meta.json");
    }
  }
}
