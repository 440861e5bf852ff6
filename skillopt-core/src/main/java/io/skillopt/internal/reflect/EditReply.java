package io.skillopt.internal.reflect;

import io.skillopt.internal.io.Node;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.prompt.ReplyJson;
import io.skillopt.internal.replay.Documents;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the edits in the optimizer's reply. A model names a target by a word, never by a path. */
final class EditReply {
  private static final Pattern EMPTY_LIST = Pattern.compile("\\[\\s*]");

  private EditReply() {}

  /** Returns the edits, which may be none, or nothing if the reply is not about edits at all. */
  static Optional<List<Edit>> read(String reply, Documents documents, Target usual) {
    List<Edit> edits =
        ReplyJson.objects(reply).stream()
            .flatMap(object -> edit(object, documents, usual).stream())
            .toList();
    return edits.isEmpty() && !EMPTY_LIST.matcher(reply).find()
        ? Optional.empty()
        : Optional.of(edits);
  }

  private static String ownWords(Node object, String key) {
    String text = ReplyJson.text(object, key);
    return Reflection.SAMPLE_TEXTS.contains(text) ? "" : text;
  }

  private static Optional<Edit> edit(Node object, Documents documents, Target usual) {
    String content = ownWords(object, "content");
    String anchor = ReplyJson.text(object, "anchor");
    Edit.Op op =
        switch (ReplyJson.text(object, "op").toLowerCase(Locale.ROOT)) {
          case "add", "append", "" -> Edit.Op.ADD;
          case "replace", "update" -> Edit.Op.REPLACE;
          case "delete", "remove" -> Edit.Op.DELETE;
          default -> null;
        };
    if (op == null || (content.isEmpty() && (op != Edit.Op.DELETE || anchor.isEmpty()))) {
      return Optional.empty();
    }

    String named = ReplyJson.text(object, "target");
    Target target =
        documents.editable().stream()
            .filter(each -> Reflection.word(each).equalsIgnoreCase(named))
            .findFirst()
            .orElse(usual);
    String rationale = ownWords(object, "rationale");
    String triggers =
        object.get("triggers").value() instanceof List<?> list
            ? list.stream().map(String::valueOf).collect(Collectors.joining(", "))
            : ownWords(object, "triggers");
    Edit asGiven =
        new Edit(target, op, content, op == Edit.Op.ADD ? "" : anchor, rationale, triggers);
    if (op == Edit.Op.ADD) {
      return Optional.of(asGiven);
    }
    // The anchor says which document is meant better than the model's word for it does.
    for (Target holder : Stream.concat(Stream.of(target), documents.editable().stream()).toList()) {
      Optional<String> rule = documents.of(holder).anchored(asGiven);
      if (rule.isPresent()) {
        return Optional.of(
            new Edit(
                holder, op, op == Edit.Op.DELETE ? "" : content, rule.get(), rationale, triggers));
      }
    }
    return Optional.of(asGiven);
  }
}
