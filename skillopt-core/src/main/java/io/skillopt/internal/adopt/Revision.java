package io.skillopt.internal.adopt;

import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What some proposals would make of one live file, as it is now. */
public record Revision(Path realPath, List<Rule> rules, Document before, Document after) {

  /** Returns a revision for each file that the proposals concern: skills, then instructions. */
  public static List<Revision> of(List<Rule> proposals) {
    Map<Path, List<Rule>> byFile = new LinkedHashMap<>();
    proposals.forEach(
        rule -> byFile.computeIfAbsent(rule.realPath(), file -> new ArrayList<>()).add(rule));
    List<Revision> revisions = new ArrayList<>();
    byFile.forEach(
        (file, rules) -> {
          Document live = Document.read(rules.get(0).target());
          revisions.add(new Revision(file, rules, live, live.apply(patches(rules, rule -> true))));
        });
    revisions.sort(Comparator.comparing(revision -> !revision.target().isSkill()));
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
    return before.apply(patches(rules, rule -> !rule.isUnproven()));
  }

  /** Returns the rules that were staged against another block or line than the file now has. */
  public List<Rule> conflicts() {
    return rules.stream()
        .filter(
            rule ->
                !isAlreadyIn(before, rule)
                    && (rule.patch().op() == Patch.Op.REWRITE
                        ? !before.handWrittenItems().contains(rule.patch().anchor())
                        : !isShared(rule) && !rule.blockHash().equals(before.blockHash())))
        .toList();
  }

  /** Other projects adopt into this block too, so a change in it is no sign of a hand edit. */
  private static boolean isShared(Rule rule) {
    return rule.target().kind() == Target.Kind.PERSONAL;
  }

  /** Returns whether the rule's own text is in the document already. */
  public static boolean isAlreadyIn(Document document, Rule rule) {
    return !rule.patch().removes() && document.says(rule.patch().content());
  }

  private static List<Patch> patches(List<Rule> rules, Predicate<Rule> wanted) {
    return rules.stream().filter(wanted).map(Rule::patch).toList();
  }
}
