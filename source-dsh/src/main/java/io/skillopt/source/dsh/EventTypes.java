package io.skillopt.source.dsh;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The events that are known to hold nothing we keep. DSH adds types without a new version. */
final class EventTypes {
  private static final String KNOWN =
      """
      action-cards/decision agent-preset/selected agent/inbox/spliced agent/retry approval/asked
      approval/decided approval/policy assistant/attempt assistant/chunk command/done command/run
      compaction/end compaction/prune compaction/start compaction/summary deliverables/presented
      developer/message goal/change hook/invoked hook/result image/offload job/registered
      job/settled llm/retry llm/retry-started model/selection permission/preset plan/mode
      request/context request/header sandbox/mode schedule/change
      session-log-deepseek/delivery-accepted session/title session/title-llm-request step/end
      step/start subagent-name/bound subagent/catalog subagent/descriptor
      subagent/model-selection-policy system/message team/member team/message/delivered
      team/message/queued team/mode team/task todo/write tool-workflow/agent-end
      tool-workflow/agent-start tool-workflow/run-end tool-workflow/run-start
      tool/code-dispatch-start tool/ptc-dispatch-start web/deepseek-search-llm-request
      working-directory/change workspace-root/change workspace/changes
      """;

  private EventTypes() {}

  static Set<String> passedOver(List<String> further) {
    Set<String> types = new HashSet<>(further);
    types.addAll(List.of(KNOWN.split("\\s+")));
    return types;
  }
}
