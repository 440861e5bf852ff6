package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Carries out {@code skill_package}. */
final class PackageSkill {
  private static final long UPLOAD_BYTES = 30_000_000;
  private static final long SCANNED_BYTES = 1 << 20;

  private final Context context;

  PackageSkill(Context context) {
    this.context = context;
  }

  Result run(Arguments arguments) throws IOException {
    SkillPaths paths = new SkillPaths(context, arguments);
    Validation validation =
        Validation.of(paths.skillFile(arguments.text("path")), context.redactor()).orRefuse();
    Path folder = validation.file().folder();
    String asked = arguments.text("outDir");
    Path outDir = asked.isEmpty() ? usualFolder(folder, paths) : paths.skillPath(asked);
    Path archive = outDir.resolve(SkillPaths.name(folder) + ".skill");

    PackingList list = list(validation.file(), archive);
    List<String> warnings = new ArrayList<>(validation.warnings());
    warnings.addAll(warnings(list));
    write(archive, SkillPaths.name(folder), list);

    Map<String, Object> data = new LinkedHashMap<>();
    data.put("path", archive.toString());
    data.put("bytes", Files.size(archive));
    data.put("files", List.copyOf(list.files.keySet()));
    data.put(
        "left_out",
        list.leftOut.entrySet().stream()
            .map(each -> Json.object("path", each.getKey(), "reason", each.getValue()))
            .toList());
    data.put("warnings", warnings);
    List<String> lines = new ArrayList<>();
    String files = Texts.count(list.files.size(), "file");
    lines.add("Wrote " + archive + " (" + files + ", " + Files.size(archive) + " bytes)");
    list.leftOut.forEach(
        (name, reason) -> lines.add("  left out " + Texts.oneLine(name) + ": " + reason));
    warnings.forEach(warning -> lines.add("  warn " + Texts.oneLine(warning)));
    return Result.of(data, String.join("\n", lines));
  }

  private Path usualFolder(Path skill, SkillPaths paths) {
    return Stream.of(SkillPaths.parent(skill), context.project(), context.home())
        .filter(paths.reachable())
        .filter(folder -> !paths.isInSkillRoot(folder))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.refused(
                    "invalid_argument",
                    "the package would lie among the installed skills; give outDir"));
  }

  private static PackingList list(SkillFile file, Path archive) throws IOException {
    if (!file.hasOwnFolder()) {
      throw SkilloptException.refused(
          "invalid_skill",
          "only a folder can be packed; move " + file.path() + " to NAME/SKILL.md");
    }
    PackingList list;
    try {
      list = new PackingList(file.folder().toRealPath(), archive);
    } catch (AccessDeniedException e) {
      throw unreadable(String.valueOf(e.getFile()));
    }
    if (!list.files.containsKey(SkillPaths.SKILL_FILE)) {
      throw SkilloptException.failed(
          "invalid_skill",
          file.path() + " is a link that cannot be packed; pack the folder it leads to");
    }
    for (Path each : list.files.values()) {
      if (!Files.isReadable(each)) {
        throw unreadable(each.toString());
      }
    }
    return list;
  }

  private static SkilloptException unreadable(String path) {
    return SkilloptException.failed(
        "unreadable_file", path + " cannot be read; check its permissions");
  }

  private List<String> warnings(PackingList list) throws IOException {
    List<String> warnings = new ArrayList<>();
    if (list.bytes() > UPLOAD_BYTES) {
      warnings.add("an upload to Claude must be under 30 MB unpacked");
    }
    for (Map.Entry<String, Path> file : list.files.entrySet()) {
      String name = file.getKey();
      if (name.endsWith("/" + SkillPaths.SKILL_FILE)) {
        warnings.add(name + ": an upload to Claude may hold only one SKILL.md");
      }
      if (!name.equals(SkillPaths.SKILL_FILE) && Files.size(file.getValue()) <= SCANNED_BYTES) {
        String text = new String(Files.readAllBytes(file.getValue()), UTF_8);
        Set<Integer> secrets =
            text.indexOf(0) >= 0 ? Set.of() : ContentRules.secretLines(text, context.redactor());
        secrets.forEach(
            line -> warnings.add(name + ", line " + line + ": this looks like a secret"));
      }
    }
    return warnings;
  }

  private static void write(Path archive, String topFolder, PackingList list) {
    try {
      Files.createDirectories(SkillPaths.parent(archive));
      AtomicFiles.publish(archive, draft -> ReproducibleZip.write(draft, topFolder, list.files));
    } catch (IOException e) {
      throw SkillPaths.cannotWrite(archive, e);
    }
  }
}
