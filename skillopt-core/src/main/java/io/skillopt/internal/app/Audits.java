package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.watch.Auditor;
import io.skillopt.internal.watch.Rewordings;
import io.skillopt.internal.watch.Watched;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells whether a project's rules are kept, and lets the person change their checks. */
public final class Audits {
  private final Host host;

  public Audits(Host host) {
    this.host = host;
  }

  /** Returns the audit as of now, and changes nothing. */
  public Audit audit() throws IOException {
    return auditor(book()).audit(rules());
  }

  /** Returns one rule's part of it. */
  public Audit.Entry of(String id) throws IOException {
    return auditor(book()).entry(rule(id));
  }

  /** Sets a rule's check, or drops it for good. */
  public void setCheck(String id, Optional<StepCheck> check) throws IOException {
    new Rules(host)
        .locked(
            pending -> {
              CheckBook book = book();
              book.put(rule(id).id(), book.of(id).checking(check));
              book.save();
              new Guard(host).refresh();
              return id;
            });
  }

  CheckBook book() throws IOException {
    CheckBook book = CheckBook.open(host.state(), host.workspace().now());
    RuleBook rules = RuleBook.open(host.state());
    if (!Rewordings.unfiled(rules, book).isEmpty()) {
      Rewordings.file(rules, book, new Nights(host).books().lessons().all());
    }
    return book;
  }

  /** Returns the rules that the agents of all the chosen sources load. */
  List<Watched> rules() throws IOException {
    RuleBook book = RuleBook.open(host.state());
    Map<String, Watched> rules = new LinkedHashMap<>();
    host.sources()
        .forEach(
            source ->
                rulesOf(source.name(), book).forEach(rule -> rules.putIfAbsent(rule.id(), rule)));
    return List.copyOf(rules.values());
  }

  List<Watched> rulesOf(String source, RuleBook book) {
    return Watched.in(host.workspace(), host.wiring().targets(source).read(), book);
  }

  Watched rule(String id) throws IOException {
    return rules().stream()
        .filter(rule -> rule.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "invalid_selection",
                    "the agent loads no rule with that id; `skillopt audit --json` lists them, and an offer must be adopted first"));
  }

  private Auditor auditor(CheckBook book) throws IOException {
    return new Auditor(
        host.workspace(),
        book,
        new Nights(host).lessons(),
        host.wiring().harvester().steps(),
        new Guard(host)::isHooked);
  }
}
