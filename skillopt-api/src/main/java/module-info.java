/** The SPIs of skillopt, their value types and the redactor. */
module io.skillopt.api {
  requires static transitive org.jspecify;

  exports io.skillopt.api;
  exports io.skillopt.api.backend;
  exports io.skillopt.api.gate;
  exports io.skillopt.api.memory;
  exports io.skillopt.api.operation;
  exports io.skillopt.api.redact;
  exports io.skillopt.api.source;
  exports io.skillopt.api.state;
}
