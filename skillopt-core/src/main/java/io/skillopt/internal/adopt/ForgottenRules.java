package io.skillopt.internal.adopt;

import static io.skillopt.internal.documents.RuleText.folded;

import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.RuleBook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rules of some lessons, in every wording, and what documents and other rules would be had they
 * never been offered. Where one replaced other text, that text is back. It writes nothing.
 */
public final class ForgottenRules {
  private final RuleBook book;
  private final Set<String> lessons;
  private final List<Rule> rules;
  private final Set<String> texts = new HashSet<>();

  /** Those that were written into a file, the latest first. */
  private final List<Rule> adopted = new ArrayList<>();

  public ForgottenRules(RuleBook book, Set<String> lessons) {
    this.book = book;
    this.lessons = lessons;
    List<Rule> worded =
        Stream.concat(
                book.all().stream(),
                book.decisions().stream().flatMap(decision -> decision.rules().stream()))
            .filter(rule -> !rule.patch().removes() && !rule.lesson().isEmpty())
            .toList();
    rules = worded.stream().filter(rule -> lessons.contains(rule.lesson())).toList();
    rules.forEach(rule -> texts.add(folded(rule.patch().content())));
    // Words that another lesson has too do not rest on these alone.
    worded.stream()
        .filter(rule -> !lessons.contains(rule.lesson()))
        .forEach(rule -> texts.remove(folded(rule.patch().content())));
    book.decisions().stream()
        .filter(decision -> decision.isAdoption() && decision.action() != Decision.Action.REMOVE)
        .flatMap(decision -> decision.rules().stream())
        .filter(rule -> texts.contains(folded(rule.patch().content())))
        .forEachOrdered(rule -> adopted.add(0, rule));
  }

  public Set<String> ids() {
    return rules.stream().map(Rule::id).collect(Collectors.toSet());
  }

  /** Returns whether a text repeats one of them. */
  public boolean areIn(String text) {
    return texts.stream().anyMatch(folded(text)::contains);
  }

  List<Rule> adopted() {
    return adopted;
  }

  /** Returns a version of a file without them, and without a block that held only them. */
  Document takeOutOf(Path file, Document version) {
    Document document = version;
    for (Rule rule : adoptedInto(file)) {
      Patch patch = rule.patch();
      String former = patch.anchor();
      if (patch.op() == Patch.Op.REWRITE) {
        document = undone(document, patch, Patch.Op.REWRITE, former);
      } else {
        if (document.has(patch.content())) {
          document = undone(document, patch, Patch.Op.REPLACE, former);
        }
        if (document.has(patch.content())) {
          document = undone(document, patch, Patch.Op.DELETE, "");
        }
      }
    }
    return document.rules().equals(version.rules()) ? document : document.withoutEmptyBlock();
  }

  private Document undone(Document document, Patch patch, Patch.Op op, String former) {
    String triggers = book.find(Patch.ruleId(former)).map(it -> it.patch().triggers()).orElse("");
    return document.apply(
        List.of(new Patch(patch.target(), op, former, patch.content(), "", triggers)));
  }

  /**
   * Returns a rule as it would be without them, or empty if it would not be. A removal has no words
   * of its own, so it only loses its reasons, and rollback can still put back what it took out.
   */
  Optional<Rule> takeOutOf(Rule rule) {
    Rule moved = reanchored(rule);
    Patch patch = moved.patch();
    boolean ours = lessons.contains(rule.lesson());
    if ((ours && !patch.removes())
        || texts.contains(folded(patch.content()))
        || patch.content().equals(patch.anchor())) {
      return Optional.empty();
    }
    if (!ours && !areIn(patch.rationale() + "\n" + rule.evidence())) {
      return Optional.of(moved);
    }
    return Optional.of(
        new Rule(
            new Patch(
                patch.id(),
                patch.target(),
                patch.op(),
                patch.content(),
                patch.anchor(),
                "",
                patch.triggers()),
            rule.lesson(),
            rule.state(),
            rule.offered(),
            rule.since(),
            rule.said(),
            rule.outcome(),
            "",
            rule.staged()));
  }

  /** Returns whether an offer to remove text is theirs, or of one of them. */
  boolean isMoot(Rule offer) {
    return offer.patch().removes()
        && (lessons.contains(offer.lesson()) || texts.contains(folded(offer.patch().anchor())));
  }

  /** Returns a rule that, if it replaces one of them, replaces what that one did. */
  Rule reanchored(Rule rule) {
    Patch patch = rule.patch();
    for (Rule earlier : adoptedInto(rule.realPath())) {
      if (folded(patch.anchor()).equals(folded(earlier.patch().content()))) {
        String anchor = earlier.patch().anchor();
        patch = patch.at(patch.target(), anchor.isEmpty() ? Patch.Op.ADD : patch.op(), anchor);
      }
    }
    return rule.as(patch, rule.realPath(), rule.blockHash());
  }

  private List<Rule> adoptedInto(Path file) {
    return adopted.stream().filter(rule -> rule.realPath().equals(file)).toList();
  }
}
