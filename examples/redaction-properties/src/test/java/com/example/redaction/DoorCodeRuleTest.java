package com.example.redaction;

import io.skillopt.api.redact.Redactor;
import io.skillopt.testkit.RedactionProperties;
import io.skillopt.testkit.Secrets;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Inherits the properties, and says only what a door code is and what merely looks like one. */
class DoorCodeRuleTest extends RedactionProperties {
  @Override
  protected Redactor redactor() {
    return Redactor.standard().with(new DoorCodeRule());
  }

  @Override
  protected Arbitrary<String> secrets() {
    return Secrets.drawn("0123456789", 8)
        .map(digits -> "DOOR-" + digits.substring(0, 4) + "-" + digits.substring(4));
  }

  @Override
  protected Arbitrary<String> lookAlikes() {
    return Arbitraries.of("DOOR-12 is stuck", "Order 4821-0937 has shipped");
  }
}
