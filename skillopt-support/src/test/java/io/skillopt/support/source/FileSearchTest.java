package io.skillopt.support.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSearchTest {
  @TempDir Path home;

  @Test
  void aGlobMatchesAtAnyDepthOnlyWithTwoStars() throws IOException {
    Path top = file("shop/docs/a.md");
    Path deep = file("shop/docs/x/b.md");
    file("shop/docs/c.txt");
    Path project = home.resolve("shop");

    assertThat(FileSearch.inside(project, "docs/**/*.md")).containsExactly(top, deep);
    assertThat(FileSearch.inside(project, "docs/*.md")).containsExactly(top);
    assertThat(FileSearch.inside(project, "docs/a.md")).containsExactly(top);
    assertThat(FileSearch.inside(project, "docs/[")).isEmpty();
  }

  @Test
  void nothingLeadsOutOfAProject() throws IOException {
    Path diary = file("notes/AGENTS.md");
    Path project = Files.createDirectories(home.resolve("shop/app")).getParent();
    Files.createSymbolicLink(project.resolve("docs"), diary.getParent());
    Files.createSymbolicLink(project.resolve("AGENTS.md"), diary);
    Files.createSymbolicLink(project.resolve("app/AGENTS.md"), diary);

    for (String glob : List.of("../notes/*.md", diary.toString(), "docs/*.md", "**/*.md")) {
      assertThat(FileSearch.inside(project, glob)).as(glob).isEmpty();
    }
    assertThat(FileSearch.nested(project, List.of("AGENTS.md"))).isEmpty();
    assertThat(FileSearch.named(List.of(project), List.of("AGENTS.md"))).isEmpty();
    assertThat(new Alternatives("It", List.of("AGENTS.md")).inEach(List.of(project))).isEmpty();
    assertThat(FileSearch.anywhere(project, "../notes/*.md")).containsExactly(diary);
  }

  @Test
  void nestedFilesLeaveOutTheTopAndWhatIsGenerated() throws IOException {
    file("AGENTS.md");
    file("node_modules/left/AGENTS.md");
    file(".cache/AGENTS.md");
    Path nested = file("web/ui/AGENTS.md");

    assertThat(FileSearch.nested(home, List.of("AGENTS.md"))).containsExactly(nested);
  }

  private Path file(String name) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file);
  }
}
