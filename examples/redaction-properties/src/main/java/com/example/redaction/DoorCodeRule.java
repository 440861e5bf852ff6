package com.example.redaction;

import io.skillopt.api.redact.RedactionRule;
import java.util.regex.Pattern;

/** Finds a company's door codes, such as {@code DOOR-4821-0937}, which no built-in rule knows. */
public final class DoorCodeRule implements RedactionRule {
  private static final Pattern CODE = Pattern.compile("DOOR-\\d{4}-\\d{4}");

  @Override
  public void find(String text, Findings findings) {
    CODE.matcher(text).results().forEach(code -> findings.secret(code.start(), code.end()));
  }
}
