/** Plumbing that skillopt's own jars share. It is no API. */
module io.skillopt.support {
  requires transitive com.fasterxml.jackson.core;
  requires transitive io.skillopt.api;
  requires transitive java.sql;

  exports io.skillopt.support;
  exports io.skillopt.support.memory;
  exports io.skillopt.support.source;
  exports io.skillopt.support.store;
  exports io.skillopt.support.text;
}
