package io.skillopt.internal.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project is its repository, both for its state and for the sessions that it reads. */
class RepositoryProjectsTest {
  @TempDir Path scratch;
  private Path home;
  private Path shop;
  private final List<SessionDigest> history = new ArrayList<>();

  @BeforeEach
  void createRepository() throws IOException {
    home = scratch.toRealPath();
    shop = repository("shop");
  }

  @Test
  void aSubFolderOrWorktreeFindsTheMainCheckoutAndItsState() throws IOException {
    Path tree = worktree(shop, "trees/fix");

    for (Path folder : List.of(shop.resolve("src/web"), tree, tree.resolve("src"))) {
      assertThat(project(in(folder))).isEqualTo(shop);
      assertThat(state(in(folder))).isEqualTo(state(in(shop)));
    }
  }

  @Test
  void aNamedFolderIsKeptUnlessItIsAWorktreesTopOnTheCommandLine() throws IOException {
    Path tree = worktree(shop, "trees/fix");

    assertThat(project(in(shop).setting("project", "web"))).isEqualTo(shop.resolve("web"));
    assertThat(project(in(tree).setting("project", "web"))).isEqualTo(tree.resolve("web"));
    assertThat(project(in(home).setting("project", tree))).isEqualTo(shop);
    assertThat(project(in(tree).setting("project", tree).sharingNothing())).isEqualTo(tree);
  }

  @Test
  void aFolderWithStateOrAConfigOfItsOwnStaysAProject() throws IOException {
    Path tree = worktree(shop, "trees/fix");
    Path other = worktree(shop, "trees/other");
    write(".skillopt-sleep/config.json", "{\"state_dir\": \"~/kept\"}");
    Files.createDirectories(state(in(tree).sharingNothing()));
    Files.createDirectories(state(in(shop.resolve("api")).sharingNothing()));
    write("shop/web/.skillopt-sleep/config.json", "{}");

    assertThat(project(in(tree.resolve("src")))).isEqualTo(tree);
    assertThat(project(in(home).setting("project", tree))).isEqualTo(tree);
    assertThat(project(in(shop.resolve("api/src")))).isEqualTo(shop.resolve("api"));
    assertThat(project(in(shop.resolve("web/src")))).isEqualTo(shop.resolve("web"));
    assertThat(project(in(other.resolve("api")))).isEqualTo(shop.resolve("api"));
  }

  @Test
  void aConfigKeptInGitMakesNoWorktreeAProjectButAStagedNightDoes() throws IOException {
    Path tree = worktree(shop, "fix");
    write("shop/.skillopt-sleep/config.json", "{}");
    write("fix/.skillopt-sleep/config.json", "{}");
    assertThat(project(in(tree))).isEqualTo(shop);

    Files.createDirectory(tree.resolve(".skillopt-sleep/staging"));
    assertThat(project(in(tree))).isEqualTo(tree);
  }

  @Test
  void aHomeKeptInGitSwallowsNothing() throws IOException {
    repository("");

    assertThat(project(in(home.resolve("notes/2026")))).isEqualTo(home.resolve("notes/2026"));
  }

  @Test
  void anotherUsersRepositoryAboveAFolderDoesNotTakeIt() throws IOException {
    Path mine = Files.createDirectory(shop.resolve("mine"));
    try {
      Files.setOwner(
          shop.resolve(".git"),
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    } catch (IOException e) {
      Assumptions.abort("only an administrator can give a file away");
    }

    assertThat(project(in(mine))).isEqualTo(mine);
  }

  @Test
  void nestedRepositoriesAndSubmodulesAreTheirOwnProjects() throws IOException {
    Path nested = repository("shop/vendor/lib");
    write("shop/ui/.git", "gitdir: ../.git/modules/ui\n");
    write("shop/.git/modules/ui/config", "[core]\n\tworktree = ../../../ui\n");
    write("shop/.git/modules/ui/worktrees/next/gitdir", home + "/next/.git\n");
    write("next/.git", "gitdir: " + shop + "/.git/modules/ui/worktrees/next\n");

    assertThat(project(in(nested.resolve("src")))).isEqualTo(nested);
    assertThat(project(in(shop.resolve("ui/src")))).isEqualTo(shop.resolve("ui"));
    assertThat(project(in(home.resolve("next")))).isEqualTo(shop.resolve("ui"));
  }

  @Test
  void gitsFilesMayBeRelativeAndHaveABomOrCarriageReturns() throws IOException {
    write("fix/.git", "\uFEFFgitdir: ../shop/.git/worktrees/fix\r\n\r\n");
    write("shop/.git/worktrees/fix/gitdir", "../../../../fix/.git\r\n");

    assertThat(project(in(home.resolve("fix")))).isEqualTo(shop);
  }

  @Test
  void sessionsInWorktreesCountAlsoWhenGitOnlyListsThem() throws IOException {
    Path tree = worktree(shop, ".codex/worktrees/a1/shop");
    write("shop/.git/worktrees/gone/gitdir", home + "/gone/.git\n");
    session("top", tree, session -> {});
    session("web", tree.resolve("web"), session -> {});
    session("gone", home.resolve("gone"), session -> {});
    session("foreign", worktree(repository("blog"), "shop-fix"), session -> {});

    assertThat(read(in(shop))).containsExactlyInAnyOrder("top", "web", "gone");
    assertThat(read(in(shop).setting("project", "web"))).containsExactly("web");
  }

  @Test
  void theWorktreesOfABareRepositoryShareTheirSessions() throws IOException {
    write("blog/.git/config", "[core]\n\tbare = true\n");
    Path first = worktree(home.resolve("blog"), "blog/first");
    session("second", worktree(home.resolve("blog"), "blog/second"), session -> {});

    assertThat(project(in(first))).isEqualTo(first);
    assertThat(read(in(first))).containsExactly("second");
  }

  @Test
  void aForgottenWorktreeNeedsTheRepositorysNameAndOneOfItsMarks() throws IOException {
    write("shop/.git/config", "[remote \"origin\"]\n\turl = git@example.com:shop.git\n");
    write("shop/.git/logs/HEAD", "000 abc123 Dev <dev@example.com> 1 +0000\tcommit: start\n");
    write("shop/.git/refs/heads/fix/tax", "abc123\n");
    write("shop/.git/packed-refs", "abc123 refs/heads/old\nabc123 refs/heads/develop\n");
    Path gone = home.resolve(".codex/worktrees/a1/shop");
    session("remote", gone, session -> session.remote("git@example.com:shop.git"));
    session("https", gone, session -> session.remote("https://dev@Example.com/shop/"));
    session("ssh", gone, session -> session.remote("ssh://git@example.com:22/shop.git"));
    session("other owner", gone, session -> session.remote("https://example.com/b/shop.git"));
    session("commit", gone.resolve("web"), session -> session.commit("abc123"));
    session("branch", home.resolve("shop-tax"), session -> session.branch("fix/tax"));
    session("packed", home.resolve("spaces/shop/one"), session -> session.branch("old"));
    session("name alone", gone, session -> {});
    session("trunk", gone, session -> session.branch("develop"));
    session("other remote", gone, session -> session.branch("old").remote("git@example.com:b"));
    session("other name", home.resolve("shopping"), session -> session.branch("old"));
    session("alive", repository("shop-admin").resolve("gone"), session -> session.branch("old"));

    assertThat(read(in(shop)))
        .containsExactlyInAnyOrder("remote", "https", "ssh", "commit", "branch", "packed");
  }

  @Test
  void aTieThatTheOtherSideDoesNotConfirmWidensNothing() throws IOException {
    session("main", shop, session -> {});
    session("tree", worktree(shop, "fix"), session -> {});
    write("shop/.git/worktrees/gone/gitdir", home + "/gone/.git\n");
    session("gone", home.resolve("gone"), session -> {});
    write("claims-worktree/.git", "gitdir: " + shop + "/.git/worktrees/fix\n");
    write("claims-repository/.git", "gitdir: " + shop + "/.git\n");
    write("lists/.git/worktrees/a/gitdir", shop + "/.git\n");
    write("lists/.git/worktrees/b/gitdir", home + "/.git\n");
    write("garbled/.git", "gitdir: \0\n");
    Files.createSymbolicLink(
        Files.createDirectory(home.resolve("links")).resolve(".git"), shop.resolve(".git"));

    for (String name :
        List.of("claims-worktree", "claims-repository", "lists", "garbled", "links")) {
      assertThat(project(in(home.resolve(name)))).isEqualTo(home.resolve(name));
      assertThat(read(in(home.resolve(name)))).as(name).isEmpty();
    }
  }

  private Path repository(String name) throws IOException {
    write(Path.of(name, ".git/HEAD").toString(), "ref: refs/heads/main\n");
    return home.resolve(name);
  }

  private Path worktree(Path main, String name) throws IOException {
    Path tree = home.resolve(name);
    Path admin = main.resolve(".git/worktrees").resolve(tree.getFileName());
    write(name + "/.git", "gitdir: " + admin + "\n");
    write(admin + "/gitdir", tree + "/.git\n");
    return tree;
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }

  private void session(String id, Path folder, Consumer<SessionDigest.Builder> more) {
    SessionDigest.Builder session = SessionDigest.builder(id, folder.toString());
    more.accept(session.turn(Turn.builder(Instant.EPOCH).prompt("a").build()));
    history.add(session.build());
  }

  private Hosts.Builder in(Path folder) {
    return Hosts.builder()
        .home(home)
        .workingDirectory(folder)
        .source(
            "test",
            harvest ->
                history.stream()
                    .filter(session -> harvest.wantsProject(session.project()))
                    .forEach(harvest::add));
  }

  private static Path project(Hosts.Builder builder) {
    try (Host host = builder.build()) {
      return host.context().project();
    }
  }

  private static Path state(Hosts.Builder builder) {
    try (Host host = builder.build()) {
      return host.stateDir();
    }
  }

  private static List<String> read(Hosts.Builder builder) {
    try (Host host = builder.build()) {
      return host.wiring().harvester().listing(false).sessions().stream()
          .map(fresh -> fresh.session().id())
          .toList();
    }
  }
}
