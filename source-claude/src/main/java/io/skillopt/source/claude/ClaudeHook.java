package io.skillopt.source.claude;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.CallHook;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A {@code PreToolUse} hook in the project's {@code settings.local.json}. The file is changed as
 * text, a byte to a character, so all else in it stays as it was.
 */
final class ClaudeHook implements CallHook {
  /** The odd spacing tells these objects, for no file and for a blank one, from the user's own. */
  private static final String NEW_FILE = "{ \n}\n";

  private static final String FILLING = "{\t\n}\n";
  private static final List<String> PLACES = List.of("/hooks/PreToolUse", "/hooks", "");

  private record Span(int from, int to) {}

  private final Path home;

  /** Takes Claude Code's own folder. */
  ClaudeHook(Path home) {
    this.home = home;
  }

  @Override
  public boolean isActive(Path project, Path script) {
    try {
      return entry(read(settings(project)), script).isPresent() && switchedOffBy(project).isEmpty();
    } catch (IOException | SkilloptException unreadable) {
      return false;
    }
  }

  @Override
  public Step step(Instant time, String tool, JsonValue input) {
    return ClaudeSteps.call(time, tool, input);
  }

  @Override
  public void install(Path project, Path script) throws IOException {
    Path file = settings(project);
    String old = read(file);
    String text = Files.notExists(file) ? NEW_FILE : old.isBlank() ? FILLING + old : old;
    Map<String, Span> spans = spans(file, text);
    Optional<Path> off = switchedOffBy(project);
    if (off.isPresent()) {
      throw SkilloptException.refused(
          "no_hook",
          off.get() + " sets disableAllHooks, so no hook would run; take that out first");
    }
    if (entry(text, script).isPresent()) {
      return;
    }
    for (int i = 0; i < PLACES.size(); i++) {
      Span place = spans.get(PLACES.get(i));
      if (place != null) {
        if (text.charAt(place.from()) != (i == 0 ? '[' : '{')) {
          break;
        }
        boolean empty = text.substring(place.from() + 1, place.to() - 1).isBlank();
        write(
            file,
            text.substring(0, place.from() + 1)
                + insertions(script, text).get(i)
                + (empty ? "" : ",")
                + text.substring(place.from() + 1));
        return;
      }
    }
    throw unreadable(file);
  }

  @Override
  public void remove(Path project, Path script) throws IOException {
    Path file = settings(project);
    String text = read(file);
    // Claude Code lays the file out anew whenever it saves a permission.
    Span ours =
        insertions(script, text).stream()
            .filter(text::contains)
            .reduce((inner, outer) -> outer)
            .map(it -> new Span(text.indexOf(it), text.indexOf(it) + it.length()))
            .orElse(null);
    if (ours == null && !text.isBlank()) {
      ours = entry(text, script).map(spans(file, text)::get).orElse(null);
    }
    if (ours == null) {
      return;
    }
    String before = text.substring(0, ours.from());
    String after = text.substring(ours.to());
    String rest =
        after.stripLeading().startsWith(",")
            ? before + after.substring(after.indexOf(',') + 1)
            : before.replaceFirst(",\\s*\\z", "") + after;
    if (rest.equals(NEW_FILE)) {
      Files.delete(file);
    } else {
      write(file, rest.startsWith(FILLING) ? rest.substring(FILLING.length()) : rest);
    }
  }

  /**
   * Returns the settings file that switches all hooks off. The first that says either way counts.
   */
  private Optional<Path> switchedOffBy(Path project) throws IOException {
    for (Path file :
        List.of(
            settings(project),
            project.resolve(".claude/settings.json"),
            home.resolve("settings.json"))) {
      JsonValue off = parse(read(file)).get("disableAllHooks");
      if (off.isPresent()) {
        return Optional.of(file).filter(any -> off.isTrue());
      }
    }
    return Optional.empty();
  }

  /** Returns the JSON pointer of our hook, or of its group if it is alone there. */
  private static Optional<String> entry(String text, Path script) throws IOException {
    List<JsonValue> groups = parse(text).get("hooks").get("PreToolUse").items();
    for (int i = 0; i < groups.size(); i++) {
      List<String> commands =
          groups.get(i).get("hooks").items().stream()
              .map(hook -> hook.get("command").text())
              .toList();
      int at = commands.indexOf(command(script));
      if (at >= 0) {
        return Optional.of("/hooks/PreToolUse/" + i + (commands.size() > 1 ? "/hooks/" + at : ""));
      }
    }
    return Optional.empty();
  }

  /** Text that is no JSON sets nothing. */
  private static JsonValue parse(String text) throws IOException {
    try {
      return JsonValue.of(
          Json.parse(new String(withoutMark(text).getBytes(ISO_8859_1), UTF_8)).value());
    } catch (JsonProcessingException e) {
      return JsonValue.of(Map.of());
    }
  }

  /**
   * Returns what goes into each of the places, if that is the innermost one that the file has. The
   * space inside a bracket tells one that we added from the user's own.
   */
  private static List<String> insertions(Path script, String text) {
    String entry =
        "{\"matcher\": \"Bash|Edit|MultiEdit|Write|NotebookEdit\", \"hooks\": [{\"type\": \"command\", \"command\": "
            + new String(Json.compact(command(script)).getBytes(UTF_8), ISO_8859_1)
            + "}]}";
    String event = "\"PreToolUse\": [ " + entry + " ]";
    return List.of(
        entry, event, (text.contains("\r\n") ? "\r\n" : "\n") + "  \"hooks\": { " + event + " }");
  }

  /** The script is run by its own name, as {@code sh} would exit 2 if it were gone. */
  private static String command(Path script) {
    return Shell.quote(script.toString());
  }

  /** Turns a byte order mark into as many spaces. */
  private static String withoutMark(String text) {
    return text.replaceFirst("^\u00ef\u00bb\u00bf", "   ");
  }

  private static String read(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
  }

  private static Map<String, Span> spans(Path file, String text) throws IOException {
    Map<String, Span> spans = new HashMap<>();
    Deque<Integer> starts = new ArrayDeque<>();
    try (JsonParser parser =
        new JsonFactory()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .createParser(withoutMark(text))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        int at = (int) parser.currentTokenLocation().getCharOffset();
        if (token.isStructStart()) {
          starts.push(at);
        } else if (token != JsonToken.FIELD_NAME) {
          spans.put(
              parser.getParsingContext().pathAsPointer().toString(),
              new Span(token.isStructEnd() ? starts.pop() : at, at + 1));
        }
      }
      Json.parse(withoutMark(text)); // The parser above reads on past the first value.
    } catch (JsonProcessingException e) {
      throw unreadable(file);
    }
    return spans;
  }

  private static Path settings(Path project) {
    Path file = project.resolve(".claude/settings.local.json");
    if (!RealPaths.isAmongFilesOf(project, file)) {
      throw SkilloptException.refused(
          "unsafe_target", file + " leads out of the project; remove the link");
    }
    return file;
  }

  private static void write(Path file, String text) throws IOException {
    if (Files.exists(file)) {
      AtomicFiles.replace(file, text.getBytes(ISO_8859_1));
    } else {
      AtomicFiles.write(file, text.getBytes(ISO_8859_1));
    }
  }

  private static SkilloptException unreadable(Path file) {
    return SkilloptException.refused(
        "invalid_document",
        file + " is not settings in JSON as Claude Code writes them; mend it first");
  }
}
