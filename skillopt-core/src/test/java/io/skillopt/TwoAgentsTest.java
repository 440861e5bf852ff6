package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A rule goes to the file of the agent that it was said to. */
class TwoAgentsTest extends WithRecordedTurns {
  private final Map<String, List<SessionDigest>> histories =
      Map.of("one", new ArrayList<>(), "two", new ArrayList<>());

  @Override
  Skillopt.Builder builder() {
    Skillopt.Builder builder = super.builder();
    for (String agent : List.of("one", "two")) {
      builder.source(
          agent,
          new SessionSource() {
            @Override
            public void harvest(Harvest harvest) {
              histories.get(agent).forEach(harvest::add);
            }

            @Override
            public AgentLayout layout(Path folder) {
              return AgentLayout.of(folder.resolve(agent + ".md"), folder.resolve(agent));
            }
          });
    }
    return builder;
  }

  private void tell(String agent, Path folder, String words) {
    now = now.plusSeconds(60);
    histories
        .get(agent)
        .add(
            SessionDigest.builder("s" + now, folder.toString())
                .turn(Turn.builder(now).prompt(words).answer("Done.").build())
                .build());
    model.miner =
        request ->
            lessons(
                lesson(request, "Sign tags.", "sign the tags"),
                lesson(request, "Pin versions.", "pin versions"));
  }

  private void adoptAll() throws Exception {
    run("adopt", "rule", List.copyOf(night().undecidedRules().keySet()));
  }

  @Test
  void eachGetsItsOwnAndTheOthersOnlyWhenItIsToldToo() throws Exception {
    tell("one", project, "sign the tags");
    tell("two", project, "pin versions");
    adoptAll();
    assertThat(project.resolve("one.md")).content().contains("Sign").doesNotContain("Pin");
    assertThat(project.resolve("two.md")).content().contains("Pin").doesNotContain("Sign");

    tell("two", project, "you too, sign the tags");
    adoptAll();
    assertThat(project.resolve("two.md")).content().contains("Sign");
    assertThat(project.resolve("one.md")).content().contains("Sign");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aLineThatBothLoadIsReplacedWhicheverWasTold() throws Exception {
    Path shared = Files.writeString(project.resolve("two.md"), "- Leave tags unsigned.\n");
    Files.createSymbolicLink(project.resolve("one.md"), shared);
    tell("two", project, "sign the tags");
    model.miner =
        request -> lessons(lesson(request, "Sign tags.", "sign the tags", "contradicts", "I1"));
    adoptAll();

    assertThat(shared).hasContent("- Sign tags.");
  }

  @Test
  void pruneKeepsARuleThatHelpsThoughBothHaveIt() throws Exception {
    tell("one", project, "pin versions");
    adoptAll();
    tell("two", project, "you too, pin versions");
    adoptAll();
    for (int i = 0; i < 8; i++) {
      tell("one", project, "Install lib" + i + " for part" + i);
    }

    assertThat(run("prune").text()).contains("stays", "better on 8 of 8");
    assertThat(pending()).isEmpty();
  }

  @Test
  void aRepositoryInsideTheProjectIsNoPartOfIt() throws Exception {
    Files.createDirectory(project.resolve(".git"));
    Path inner = Files.createDirectories(project.resolve("clients/acme/.git")).getParent();
    tell("one", inner, "sign the tags");
    tell("one", inner.getParent(), "pin versions");

    assertThat(night().undecidedRules().values()).containsExactly("Pin versions.");
  }

  @Test
  void theDoctorChecksEachAgentsOwnFiles() throws Exception {
    assertThat(run("doctor").text())
        .contains(
            "one loads " + project.resolve("one.md"),
            "two loads " + project.resolve("two.md"),
            "one loads " + project.resolve("one/skillopt-sleep-learned/SKILL.md"),
            "two loads " + project.resolve("two/skillopt-sleep-learned/SKILL.md"))
        .doesNotContain("will not load");

    settings.put("target_memory_path", "one.md");
    assertThat(run("doctor").text())
        .contains(
            "one loads " + project.resolve("one.md"),
            "two will not load " + project.resolve("one.md"));
  }
}
