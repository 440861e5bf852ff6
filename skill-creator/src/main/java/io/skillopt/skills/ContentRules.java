package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.redact.Redactor;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds broken links and secrets in a skill's text. */
final class ContentRules {
  private static final Pattern LINK =
      Pattern.compile(
          "\\]\\( *+(?:<([^<>]{1,500}+)>|((?:[^\\s()]|\\([^\\s()]{0,50}+\\)){1,300}+)(?=[ )]))|^ {0,3}\\[[^\\]^]++\\]: ++(\\S+[./]\\S+)(?: +\".*\")? *$");
  private static final Pattern NOT_A_FILE =
      Pattern.compile("^(?:[A-Za-z][A-Za-z0-9+.-]*:|//|#|~)|[{$<*]");
  private static final Pattern CODE_SPAN = Pattern.compile("`[^`]*+`");

  private ContentRules() {}

  static List<Finding> links(SkillFile file, SkillMetadata front) {
    List<Finding> findings = new ArrayList<>();
    CodeFence fence = new CodeFence();
    int number = front.bodyLine();
    for (String line : front.body().split("\r?\n", -1)) {
      Matcher link = LINK.matcher(fence.covers(line) ? "" : CODE_SPAN.matcher(line).replaceAll(""));
      while (link.find()) {
        String target = Texts.captured(link);
        if (!NOT_A_FILE.matcher(target).find() && !exists(file.folder(), target)) {
          findings.add(
              Finding.general(
                  "broken_link", number, "the link to " + target + " leads to no file"));
        }
      }
      number++;
    }
    return findings;
  }

  private static boolean exists(Path folder, String target) {
    String path = target.replaceFirst("[#?].*", "");
    try {
      return Files.exists(folder.resolve(path))
          || Files.exists(folder.resolve(URLDecoder.decode(path.replace("+", "%2B"), UTF_8)));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Returns the lines on which a secret starts. */
  static Set<Integer> secretLines(String text, Redactor redactor) {
    return redactor.find(text).stream()
        .map(span -> span.line())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
