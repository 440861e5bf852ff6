package io.skillopt.internal.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redacted;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.AutomatedCall;
import io.skillopt.support.Json;
import io.skillopt.support.Resources;
import io.skillopt.support.text.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a template and its named parts into a request. The built-in templates are this package's
 * resource files. What a part says is never expanded.
 */
public final class Prompts {

  /** A placeholder, and the closing tag that follows it if it stands between tags. */
  private static final Pattern SLOT = Pattern.compile("__([A-Z]+(?:_[A-Z]+)*)__(?=\\s*(</\\w+>)|)");

  private static final List<String> REPLACEABLE =
      List.of("lessons", "choose", "attempt", "judge", "reflect");

  private final Map<String, String> builtIn = new ConcurrentHashMap<>();
  private final Redactor redactor;
  private final Map<String, String> overrides;

  private Prompts(Redactor redactor, Map<String, String> overrides) {
    this.redactor = redactor;
    this.overrides = overrides;
  }

  /** Reads the user's own templates, if there are any. */
  public static Prompts of(Workspace workspace, Path file) {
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
    overrides.keySet().stream()
        .filter(name -> !REPLACEABLE.contains(name))
        .sorted()
        .forEach(
            name ->
                workspace.warn(
                    file
                        + ": ignoring the template "
                        + Sentences.line(name, 40)
                        + "; those that can be replaced are "
                        + String.join(", ", REPLACEABLE)));
    return new Prompts(workspace.redactor(), overrides);
  }

  /** Starts a request from the user's template of this name, or else from the built-in one. */
  public Request.Builder request(String purpose, String name, Map<String, String> parts) {
    return fill(purpose, template(name), parts);
  }

  /** Starts a request for JSON. Tries after the first say that the reply could not be read. */
  public Request.Builder forJson(
      String purpose, String name, Map<String, String> parts, int triesBefore) {
    return fill(purpose, template(name) + (triesBefore == 0 ? "" : AutomatedCall.AGAIN), parts)
        .sample(triesBefore);
  }

  /** Returns the bytes that a template takes with nothing in it. */
  public int size(String name) {
    return (AutomatedCall.OPENING + template(name) + AutomatedCall.AGAIN).getBytes(UTF_8).length;
  }

  private String template(String name) {
    return overrides.containsKey(name)
        ? overrides.get(name)
        : builtIn.computeIfAbsent(name, file -> Resources.text(Prompts.class, file + ".txt"));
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
            purpose,
            redactor.redact(
                prompt.startsWith(AutomatedCall.MARKER) ? prompt : AutomatedCall.OPENING + prompt));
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
