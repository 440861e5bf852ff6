package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Carries out {@code skill_validate}. */
final class ValidateSkills {
  private final Context context;

  ValidateSkills(Context context) {
    this.context = context;
  }

  Result run(Arguments arguments) {
    List<String> paths = new ArrayList<>(List.of(arguments.text("path")));
    paths.addAll(arguments.list("morePaths"));
    List<Map<String, Object>> skills = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    int invalid = 0;
    for (String path : paths) {
      Path file = new SkillPaths(context, arguments).skillFile(path);
      List<String> fixed = arguments.flag("fix") ? mend(file) : List.of();
      Validation validation = Validation.of(file, context.redactor());
      SkillHost.named(arguments.text("host")).ifPresent(validation::bind);
      invalid += validation.isValid() ? 0 : 1;
      Map<String, Object> skill = validation.data();
      skill.put("fixed", fixed);
      skills.add(skill);
      lines.add(validation.text(paths.size() == 1));
      fixed.forEach(repair -> lines.add("  fixed " + repair));
    }
    Map<String, Object> data = new LinkedHashMap<>();
    if (paths.size() == 1) {
      data.putAll(skills.get(0));
    } else {
      String summary = (paths.size() - invalid) + " of " + paths.size() + " skills are valid";
      data.put("valid", invalid == 0);
      data.put("summary", summary);
      data.put("skills", skills);
      lines.add(summary);
    }
    return Result.of(data, String.join("\n", lines)).withExitCode(invalid == 0 ? 0 : 1);
  }

  private static List<String> mend(Path file) {
    try {
      return FrontMatterRepairs.mend(SkillFile.read(file));
    } catch (MalformedSkillException e) {
      return List.of(); // The validation that follows says why it cannot be read.
    }
  }
}
