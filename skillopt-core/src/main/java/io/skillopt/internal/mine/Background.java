package io.skillopt.internal.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a model is told besides the messages.
 *
 * @param items the items of every file that the agent loads, redacted
 * @param skills the names of the agent's skills
 * @param elsewhere the lessons of the person's other projects that could hold here too
 * @param decided the ids of the lessons that stand as they are, whoever found them
 */
public record Background(
    List<Item> items,
    List<String> skills,
    List<Lesson> elsewhere,
    Set<String> decided,
    Instant now) {
  private static final int LONGEST_ITEM = 600;

  /**
   * One item of an instruction file. One that was cut or redacted matches no line, so is never
   * patched.
   */
  public record Item(Path file, String place, String text) {}

  public static Background of(
      Workspace workspace,
      Documents live,
      List<String> skills,
      List<Lesson> elsewhere,
      Set<String> decided) {
    List<Item> items = new ArrayList<>();
    for (Document document : live.all().toList()) {
      Path file = document.target().path();
      String place =
          document.target().kind() == Target.Kind.PERSONAL
              ? document.target().name() + ", outside the project"
              : Diffs.shown(workspace, file);
      // A secret may be known only by the lines around it, so the file is redacted as a whole.
      Document safe =
          Document.of(document.target(), workspace.redact(document.handWritten()).getBytes(UTF_8));
      for (String text :
          Stream.concat(
                  safe.handWrittenItems().stream(),
                  document.rules().stream().map(workspace::redact))
              .toList()) {

        items.add(new Item(file, place, workspace.cut(text, LONGEST_ITEM)));
      }
    }
    return new Background(items, skills, elsewhere, decided, workspace.now());
  }
}
