package io.skillopt.internal.stage;

import io.skillopt.internal.document.Document;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What some proposals would make of one live file, as it is now. */
public record Revision(Path realPath, List<Proposal> rules, Document before, Document after) {

  /** Returns a revision for each file that the proposals concern: skills, then instructions. */
  public static List<Revision> of(List<Proposal> proposals) {
    Map<Path, List<Proposal>> byFile = new LinkedHashMap<>();
    proposals.forEach(
        rule -> byFile.computeIfAbsent(rule.realPath(), file -> new ArrayList<>()).add(rule));
    List<Revision> revisions = new ArrayList<>();
    byFile.forEach(
        (file, rules) -> {
          Document live = Document.read(rules.get(0).target());
          revisions.add(new Revision(file, rules, live, live.apply(edits(rules, rule -> true))));
        });
    revisions.sort(
        Comparator.comparing(revision -> revision.target().kind() == Target.Kind.MEMORY));
    return revisions;
  }

  public Target target() {
    return before.target();
  }

  public boolean changesFile() {
    return !Arrays.equals(before.bytes(), after.bytes());
  }

  /** Returns the document with the proven rules alone. */
  public Document proven() {
    return before.apply(edits(rules, rule -> !rule.isUnproven()));
  }

  /** Returns the rules that were staged against another block than the file now has. */
  public List<Proposal> conflicts() {
    return rules.stream()
        .filter(rule -> !rule.blockHash().equals(before.blockHash()) && !isAlreadyIn(before, rule))
        .toList();
  }

  /** Returns whether the rule's own text is in the document already. */
  public static boolean isAlreadyIn(Document document, Proposal rule) {
    return rule.edit().op() != Edit.Op.DELETE && document.has(rule.edit().content());
  }

  private static List<Edit> edits(List<Proposal> rules, Predicate<Proposal> wanted) {
    return rules.stream().filter(wanted).map(Proposal::edit).toList();
  }
}
