package io.skillopt.source.copilotcli;

import io.skillopt.api.source.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One message of the person's and what followed it, as the store or the event log has it. */
final class Exchange {
  /**
   * Words that the person typed while the agent was working.
   *
   * @param refusal whether they were the reason for refusing a tool call or a plan
   */
  record Remark(String text, boolean refusal) {}

  final String prompt;
  final Set<String> tools = new LinkedHashSet<>();
  final List<Remark> remarks = new ArrayList<>();
  Optional<Instant> time;
  String answer = "";
  String ending = Turn.UNKNOWN;

  Exchange(String prompt, Optional<Instant> time) {
    this.prompt = prompt;
    this.time = time;
  }

  void answer(String text) {
    answer = text.strip();
    ending = answer.isEmpty() ? Turn.UNKNOWN : Turn.COMPLETED;
  }

  void remark(String text, boolean refusal) {
    if (!text.isBlank()) {
      remarks.add(new Remark(text.strip(), refusal));
    }
  }

  /** Takes from the store's row for the same prompt whatever the event log does not say. */
  void complete(Exchange stored) {
    time = time.or(() -> stored.time);
    tools.addAll(stored.tools);
    if (ending.equals(Turn.UNKNOWN)) {
      answer(stored.answer);
    }
  }

  Turn turn(Instant otherwise) {
    Turn.Builder turn = Turn.builder(time.orElse(otherwise)).answer(answer).ending(ending);
    if (!prompt.isEmpty()) {
      turn.prompt(prompt);
    }
    for (Remark remark : remarks) {
      if (remark.refusal()) {
        turn.refusal(remark.text());
      } else {
        turn.prompt(remark.text());
      }
    }
    tools.forEach(turn::tool);
    return turn.build();
  }
}
