package io.skillopt.internal.commands;

import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import java.util.List;

/** A made-up user for {@code experiment}: tasks whose house style the model does not know. */
record Persona(String name, List<Task> tasks) {
  private static final List<String> TOPICS =
      List.of(
          "caching",
          "paging",
          "logging",
          "billing",
          "search",
          "uploads",
          "sessions",
          "retries",
          "exports",
          "webhooks",
          "routing",
          "backups");
  private static final int TRAIN = 4;

  static Persona named(String name) {
    return new Persona(
        name,
        TOPICS.stream()
            .map(name.equals("programmer") ? Persona::commitSubject : Persona::literatureNote)
            .toList());
  }

  Study study() {
    return new Study(
        name,
        "",
        true,
        List.of(),
        "",
        tasks.subList(0, TRAIN),
        tasks.stream().skip(TRAIN).map(task -> new Study.HeldOut(task, Study.Role.DIRECT)).toList(),
        List.of(),
        List.of());
  }

  private static Task commitSubject(String topic) {
    return Task.of(
        topic,
        "Fix " + topic + " timeouts: write the commit subject for this change, and nothing else.",
        Criterion.rule(List.of(new Check("contains", topic), new Check("max_chars", "50"))));
  }

  private static Task literatureNote(String topic) {
    return Task.of(
        topic,
        "Write a short note on what is known about " + topic + " in distributed systems.",
        Criterion.rule(
            List.of(
                new Check("contains", topic),
                new Check("section_present", "Sources"),
                new Check("contains", "Confidence:"))));
  }
}
