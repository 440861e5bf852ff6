package io.skillopt.internal.prompt;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redacted;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a template and its named parts into a request. What a part says is never expanded. */
public final class Prompts {
  /** Opens every prompt of ours, so that a logged replay is never harvested. */
  public static final String MARKER = "[skillopt]";

  /** On its own, the marker reads as a speaker's name, and a small model answers in kind. */
  private static final String OPENING = MARKER + " is the program that makes this automated call. ";

  private static final String AGAIN =
      "\nYour first reply could not be read. This time write only the JSON, with no words around it.\n";

  /** A placeholder, and the closing tag that follows it if it stands between tags. */
  private static final Pattern SLOT = Pattern.compile("__([A-Z]+(?:_[A-Z]+)*)__(?=\\s*(</\\w+>)|)");

  private final Redactor redactor;
  private final Map<String, String> overrides;

  private Prompts(Redactor redactor, Map<String, String> overrides) {
    this.redactor = redactor;
    this.overrides = overrides;
  }

  /** Reads the user's own templates, if there are any. */
  public static Prompts of(Context context) {
    Path file = context.get(Keys.PROMPTS_PATH);
    Map<String, String> overrides = new HashMap<>();
    try {
      if (Files.exists(file)) {
        Json.parse(Files.readAllBytes(file))
            .fields()
            .forEach((name, text) -> overrides.put(name, text.text()));
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      String place =
          e instanceof JsonProcessingException syntax
              ? " (line " + syntax.getLocation().getLineNr() + ")"
              : "";
      throw SkilloptException.refused(
          "invalid_config", file + " must be a JSON object of template texts" + place);
    } catch (IOException e) {
      throw SkilloptException.failed("invalid_config", "cannot read " + file, e);
    }
    overrides.values().removeIf(String::isBlank);
    return new Prompts(context.redactor(), overrides);
  }

  /** Starts a request from the user's template of this name, or else from the built-in one. */
  public Request.Builder request(
      String purpose, String templateName, String builtIn, Map<String, String> parts) {
    return fill(purpose, overrides.getOrDefault(templateName, builtIn), parts);
  }

  /**
   * Makes a request for JSON. Tries after the first say that it failed, since a model at a low
   * temperature gives the same prompt the same reply.
   */
  public Request forJson(
      String purpose,
      String templateName,
      String builtIn,
      Map<String, String> parts,
      int triesBefore) {
    String template = overrides.getOrDefault(templateName, builtIn);
    return fill(purpose, triesBefore == 0 ? template : template + AGAIN, parts)
        .sample(triesBefore)
        .build();
  }

  private Request.Builder fill(String purpose, String template, Map<String, String> parts) {
    Map<String, Redacted> safe = new HashMap<>();
    parts.forEach((name, text) -> safe.put(name, redactor.redact(text)));
    String prompt =
        SLOT.matcher(template)
            .replaceAll(
                slot -> {
                  Redacted part = safe.get(slot.group(1));
                  return Matcher.quoteReplacement(
                      part == null ? slot.group() : enclosed(part.text(), slot.group(2)));
                });
    Request.Builder request =
        Request.builder(
            purpose, redactor.redact(prompt.startsWith(MARKER) ? prompt : OPENING + prompt));
    safe.forEach(request::part);
    return request;
  }

  /** Returns at most {@code max} characters of a text, redacted before it is cut. */
  public String cut(String text, int max) {
    return text.length() <= max ? text : redactor.redact(text).cut(max).text();
  }

  private static String enclosed(String text, @Nullable String closingTag) {
    return closingTag == null ? text : text.replace(closingTag, "<\\" + closingTag.substring(1));
  }
}
