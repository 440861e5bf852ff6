/** The night, and the facade that embedders call. */
module io.skillopt.core {
  requires transitive io.skillopt.api;
  requires static com.google.auto.service;
  requires io.github.javadiffutils;
  requires io.skillopt.support;
  requires org.yaml.snakeyaml;
  requires re2j;

  exports io.skillopt;

  // Support reads the resources in these.
  opens io.skillopt.internal.llm to
      io.skillopt.support;
  opens io.skillopt.internal.mine to
      io.skillopt.support;
  opens io.skillopt.internal.report to
      io.skillopt.support;
  opens io.skillopt.internal.schedule to
      io.skillopt.support;

  uses io.skillopt.api.backend.BackendProvider;
  uses io.skillopt.api.gate.GateProvider;
  uses io.skillopt.api.memory.MemoryStoreProvider;
  uses io.skillopt.api.operation.OperationProvider;
  uses io.skillopt.api.source.SessionSourceProvider;

  provides io.skillopt.api.gate.GateProvider with
      io.skillopt.internal.learn.gate.MeanGateProvider,
      io.skillopt.internal.learn.gate.PairedGateProvider;
}
