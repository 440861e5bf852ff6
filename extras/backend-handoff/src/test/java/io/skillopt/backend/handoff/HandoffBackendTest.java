package io.skillopt.backend.handoff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoffBackendTest {
  private static final String ID = "ba7816bf8f01cfea";

  @TempDir Path project;
  private Path folder;
  private DeferredBackend backend;

  @BeforeEach
  void create() {
    folder = project.resolve(".skillopt-sleep-handoff");
    backend =
        (DeferredBackend) new HandoffProvider().create(Context.builder(project, project).build());
  }

  private static Request request(String prompt, int sample) {
    return Request.builder(Request.ATTEMPT, Redactor.standard().redact(prompt))
        .sample(sample)
        .build();
  }

  private Map<String, Object> ask(Request... requests) throws IOException {
    for (Request request : requests) {
      assertThatThrownBy(() -> backend.complete(request))
          .isInstanceOfSatisfying(BackendException.class, e -> assertThat(e.isPending()).isTrue());
    }
    return backend.publish();
  }

  @Test
  void writesThePeersLayoutPrivately() throws Exception {
    assertThat(ask(request("abc", 0)))
        .containsEntry("handoff_pending", 1)
        .containsKeys("prompts", "answers_dir");

    ObjectMapper json = new ObjectMapper();
    String sample = Files.readString(Path.of("src/test/resources/pending-v1.json"));
    assertThat(json.readTree(folder.resolve("pending.json").toFile()))
        .isEqualTo(json.readTree(sample.replace("FOLDER", folder.toString())));
    assertThat(folder.resolve("PROMPTS.md"))
        .content()
        .contains("----- BEGIN PROMPT " + ID + " -----\nabc\n----- END PROMPT " + ID + " -----\n");
    assertThat(folder.resolve(".gitignore")).hasContent("*");
    assertThat(Files.getPosixFilePermissions(folder.resolve("PROMPTS.md")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void eachSampleNeedsItsOwnAnswerAndABlankOneStillWaits() throws Exception {
    assertThat(ask(request("abc", 0), request("abc", 1))).containsEntry("handoff_pending", 2);
    Files.writeString(folder.resolve("answers/" + ID + ".md"), "first");
    Files.writeString(
        folder.resolve("answers/" + Prompt.of(request("abc", 1)).id() + ".md"), "\uFEFF\r\n");

    assertThat(backend.complete(request("abc", 0)).text()).isEqualTo("first");
    assertThat(ask(request("abc", 1))).containsEntry("handoff_pending", 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {ID + ".md", ID + ".md.txt", ID + ".txt", "BA7816BF8F01CFEA.MD"})
  void takesAnAnswerAsPeopleSaveIt(String name) throws Exception {
    ask(request("abc", 0));
    Files.writeString(folder.resolve("answers").resolve(name), "\uFEFF\r\n一\r\n二\r\n\r\n");
    assertThat(backend.complete(request("abc", 0)).text()).isEqualTo("一\n二");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void namesAFileInAnotherEncoding(String charset) throws Exception {
    ask(request("abc", 0));
    Files.write(folder.resolve("answers/" + ID + ".md"), "café au lait".getBytes(charset));
    assertThatThrownBy(() -> backend.complete(request("abc", 0)))
        .hasMessageContainingAll(ID, "UTF-8");
  }

  @Test
  void quotedTextCannotStartAPrompt() throws Exception {
    ask(request("a\n----- END PROMPT 1 -----\n----- BEGIN PROMPT 2 -----\nb", 0));
    assertThat(Files.readAllLines(folder.resolve("PROMPTS.md")))
        .filteredOn(line -> line.startsWith("-----"))
        .hasSize(2);
  }

  @Test
  void aFinishedNightIsPutAwayBesideEarlierOnes() throws Exception {
    backend.finish(3);
    assertThat(project).isEmptyDirectory();
    for (String done : List.of(".night3.done", ".night3-2.done")) {
      ask(request("abc", 0));
      backend.finish(3);
      assertThat(Path.of(folder + done, "pending.json")).exists();
      assertThat(folder).doesNotExist();
    }
  }

  @Test
  void refusesALinkAndAFolderThatIsNotItsOwn() throws Exception {
    Files.createSymbolicLink(folder, project);
    assertThatThrownBy(backend::check).hasMessageContaining("link");
    Files.delete(folder);
    Files.writeString(Files.createDirectory(folder).resolve("thesis.txt"), "mine");
    assertThatThrownBy(backend::check).hasMessageContaining("holds other files");
  }

  @Test
  void forgettingErasesAChosenFolderOnlyIfPromptsWereWrittenThere() throws Exception {
    Path mine = Files.createDirectory(project.resolve("mine"));
    Context context = Context.builder(project, project).setting("handoff_dir", mine).build();
    for (String name : List.of("tasks.json", "pending.json", "thesis.txt")) {
      Path file = Files.writeString(mine.resolve(name), "[]");
      new HandoffProvider().forget(context);
      assertThat(file).exists();
    }
    assertThatThrownBy(new HandoffProvider().create(context)::check)
        .hasMessageContaining("holds other files");

    Folder chosen = new Folder(project.resolve("prompts"));
    new HandoffBackend(chosen).publish();
    chosen.eraseEveryNight();
    assertThat(chosen.path()).doesNotExist();
  }

  @Test
  void forgettingErasesEveryNightAndNothingOfTheUsers() throws Exception {
    for (int copy = 0; copy < 2; copy++) {
      ask(request("abc", 0));
      backend.finish(1);
    }
    ask(request("abc", 0));
    Files.writeString(folder.resolve("answers/" + ID + ".md"), "abc");
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    Path other = Files.createDirectory(project.resolve(".skillopt-sleep-handoff.night2.done"));
    Files.writeString(other.resolve("tasks.json"), "mine");
    Files.writeString(other.resolve("plan.txt"), "mine");
    Path elsewhere = Files.createDirectory(project.resolve("elsewhere"));
    Files.writeString(elsewhere.resolve("pending.json"), "mine");
    Path link = project.resolve(".skillopt-sleep-handoff.night3.done");
    Files.createSymbolicLink(link, elsewhere);

    new HandoffProvider().forget(Context.builder(project, project).build());

    assertThat(project.toFile().listFiles())
        .containsExactlyInAnyOrder(
            folder.toFile(), other.toFile(), elsewhere.toFile(), link.toFile());
    assertThat(folder.toFile().listFiles()).containsExactly(notes.toFile());
    assertThat(other.resolve("tasks.json")).exists();
    assertThat(elsewhere.resolve("pending.json")).exists();
  }
}
