package io.skillopt.internal.learn;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the edits in the optimizer's reply. A model names a target by a word, never by a path. */
final class PatchReply {
  private static final Pattern EMPTY_LIST = Pattern.compile("\\[\\s*]");

  private PatchReply() {}

  /** Returns the edits, which may be none, or nothing if the reply is not about edits at all. */
  static Optional<List<Patch>> read(String reply, Documents documents, Target usual) {
    List<Patch> patches =
        ReplyJson.objects(reply).stream()
            .flatMap(object -> patch(object, documents, usual).stream())
            .toList();
    return patches.isEmpty() && !EMPTY_LIST.matcher(reply).find()
        ? Optional.empty()
        : Optional.of(patches);
  }

  private static String ownWords(Node object, String key) {
    String text = ReplyJson.text(object, key);
    return Reflection.SAMPLE_TEXTS.contains(text) ? "" : text;
  }

  private static Optional<Patch> patch(Node object, Documents documents, Target usual) {
    String content = ownWords(object, "content");
    String anchor = ReplyJson.text(object, "anchor");
    Patch.Op op =
        switch (ReplyJson.text(object, "op").toLowerCase(Locale.ROOT)) {
          case "add", "append", "" -> Patch.Op.ADD;
          case "replace", "update" -> Patch.Op.REPLACE;
          case "delete", "remove" -> Patch.Op.DELETE;
          default -> null;
        };
    if (op == null || (content.isEmpty() && (op != Patch.Op.DELETE || anchor.isEmpty()))) {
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
    Patch asGiven =
        new Patch(target, op, content, op == Patch.Op.ADD ? "" : anchor, rationale, triggers);
    if (op == Patch.Op.ADD) {
      return Optional.of(asGiven);
    }
    // The anchor says which document is meant better than the model's word for it does.
    for (Target holder : Stream.concat(Stream.of(target), documents.editable().stream()).toList()) {
      Optional<String> rule = documents.of(holder).anchored(asGiven);
      if (rule.isPresent()) {
        return Optional.of(
            new Patch(
                holder, op, op == Patch.Op.DELETE ? "" : content, rule.get(), rationale, triggers));
      }
    }
    for (Target holder : documents.editable()) {
      Optional<String> item = documents.of(holder).handWrittenItem(anchor);
      if (item.isPresent()) {
        return Optional.of(
            new Patch(
                holder,
                Patch.Op.REWRITE,
                op == Patch.Op.DELETE ? "" : content,
                item.get(),
                rationale,
                triggers));
      }
    }
    return Optional.of(asGiven);
  }
}
