package io.skillopt.internal.night;

import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Offer;
import io.skillopt.internal.learn.Proposer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The agents whose sessions a night reads, each with the files that it loads. */
final class Agents {
  private record Agent(String source, Targets targets, Documents live) {}

  private final List<Agent> agents = new ArrayList<>();

  /** The first source's agent takes what belongs to no other. */
  Agents(List<String> sources, Function<String, Targets> targetsOf) {
    for (String source : sources) {
      Targets targets = targetsOf.apply(source);
      agents.add(new Agent(source, targets, targets.read()));
    }
  }

  Targets targets() {
    return agents.get(0).targets();
  }

  /** Returns all that any of them loads. */
  Documents live() {
    return agents.stream().map(Agent::live).reduce(Documents::and).orElseThrow();
  }

  /** Returns the source of the agent that a lesson was last said to, or that loads its line. */
  String sourceOf(Lesson lesson) {
    return Stream.concat(
            agents.stream().filter(agent -> agent.source().equals(lesson.agent())),
            agents.stream()
                .filter(
                    agent -> lesson.line().filter(it -> agent.live().has(it.file())).isPresent()))
        .findFirst()
        .orElse(agents.get(0))
        .source();
  }

  /** Returns the lessons' offers in order, each for the files of its own agent. */
  List<Offer> offers(
      List<Lesson> lessons,
      Set<String> saidTonight,
      BiFunction<Targets, Documents, Proposer> maker) {
    Map<String, Proposer> proposers = new HashMap<>();
    agents.forEach(
        agent -> proposers.put(agent.source(), maker.apply(agent.targets(), agent.live())));
    List<Offer> offers = new ArrayList<>();
    for (Lesson lesson : lessons) {
      Objects.requireNonNull(proposers.get(sourceOf(lesson)))
          .offer(lesson, saidTonight.contains(lesson.id()))
          .ifPresent(offers::add);
    }
    return offers;
  }
}
