package io.skillopt.internal.app;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.internal.learn.Findings;

/** One of {@code redact_patterns}. RE2 keeps each search linear, whatever a user writes. */
final class PatternRule implements RedactionRule {
  private final Pattern pattern;

  PatternRule(String expression, String place) {
    try {
      pattern = Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      // The pattern may spell out a secret, so only its place is named.
      throw SkilloptException.refused(
          "invalid_config",
          place
              + " is not an RE2 pattern: "
              + e.getDescription()
              + " (RE2 has no look-around or back-references)");
    }
  }

  @Override
  public void find(String text, Findings findings) {
    Matcher matcher = pattern.matcher(text);
    while (matcher.find()) {
      int group = matcher.groupCount() > 0 && matcher.start(1) >= 0 ? 1 : 0;
      if (matcher.end(group) > matcher.start(group)) {
        findings.secret(matcher.start(group), matcher.end(group));
      }
    }
  }
}
