package io.skillopt.memory;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import io.skillopt.api.operation.Parameter;
import java.util.List;

/** Provides the {@code memory_*} operations, on whichever store the context has. */
@AutoService(OperationProvider.class)
public final class MemoryOperationProvider implements OperationProvider {
  private static final Parameter TOPIC =
      Parameter.text("topic", "Its name").required().positional();
  private static final Parameter TYPE =
      Parameter.text("entry_type", "fact or sop", MemoryEntry.FACT, MemoryEntry.SOP)
          .flagNamed("type");
  private static final Parameter NAMESPACE = Parameter.text("namespace", "Usually omitted");

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public String description() {
    return "Read, write and search the agent's long-term memory.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(Scope.SHARED, Scope.TENANT);
  }

  @Override
  public List<Operation> create(Context context) {
    return List.of(
        Operation.builder("memory_list", Operation.READS, "List facts and SOPs.")
            .example("skillopt memory list")
            .parameter(NAMESPACE)
            .build(on(context, ReadOperations::list)),
        Operation.builder("memory_read", Operation.READS, "Read a fact, an SOP or the index.")
            .parameter(Parameter.text("name", "A topic, or index").required().positional())
            .parameter(TYPE)
            .example("skillopt memory read \"JDK path\"")
            .parameter(NAMESPACE)
            .build(on(context, ReadOperations::read)),
        Operation.builder(
                "memory_write",
                Operation.CHANGES,
                "Save a verified fact or SOP (procedure), never a secret. Replaces the topic's text.")
            .parameter(Parameter.text("topic", "A short title").required())
            .parameter(TYPE.required())
            .parameter(Parameter.text("content", "The whole entry").required())
            .parameter(Parameter.text("evidence", "What you ran and saw").required())
            .parameter(Parameter.text("sourceSession", "Where it was learned"))
            .parameter(Parameter.list("related", "Related topics"))
            .parameter(Parameter.text("expected_revision", "From memory_read; fails if stale"))
            .example(
                "skillopt memory write --type fact --topic \"Staging port\" --content \"Postgres"
                    + " listens on 5434\" --evidence \"psql -p 5434 connected\"")
            .parameter(NAMESPACE)
            .build(on(context, Call.retrying(WriteOperation::write))),
        Operation.builder("memory_index", Operation.CHANGES, "Rebuild the index after hand edits.")
            .example("skillopt memory index")
            .parameter(NAMESPACE)
            .build(on(context, IndexOperation::rebuild)),
        Operation.builder("memory_search", Operation.READS, "Search all entries, even unindexed.")
            .parameter(Parameter.text("query", "Keywords").required().positional())
            .parameter(Parameter.integer("limit", "Default 8, max 50"))
            .parameter(Parameter.flag("all_namespaces", "Default false"))
            .parameter(Parameter.flag("include_archived", "Default true"))
            .example("skillopt memory search \"postgres port\"")
            .parameter(NAMESPACE)
            .build(on(context, ReadOperations::search)),
        Operation.builder("memory_history", Operation.READS, "Show an entry's versions.")
            .parameter(TOPIC)
            .parameter(TYPE)
            .example("skillopt memory history \"Staging port\"")
            .parameter(NAMESPACE)
            .build(on(context, VersionOperations::history)),
        Operation.builder("memory_archive", Operation.CHANGES, "Hide an outdated entry.")
            .parameter(TOPIC)
            .parameter(TYPE)
            .example("skillopt memory archive \"Old VPN gateway\"")
            .parameter(NAMESPACE)
            .build(on(context, Call.retrying(VersionOperations::archive))),
        Operation.builder(
                "memory_rollback", Operation.CHANGES, "Undo an entry's last write or archive.")
            .parameter(TOPIC)
            .parameter(TYPE)
            .parameter(Parameter.integer("version", "From memory_history"))
            .example("skillopt memory rollback \"Staging port\" --version 1")
            .parameter(NAMESPACE)
            .build(on(context, Call.retrying(VersionOperations::rollback))));
  }

  private static Operation.Handler on(Context context, Call.Work work) {
    return arguments -> work.run(Call.open(context, arguments));
  }
}
