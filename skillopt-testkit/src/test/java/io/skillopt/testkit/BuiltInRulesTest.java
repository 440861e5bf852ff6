package io.skillopt.testkit;

import io.skillopt.api.redact.Redactor;

class BuiltInRulesTest extends RedactionProperties {
  @Override
  protected Redactor redactor() {
    return Redactor.standard();
  }
}
