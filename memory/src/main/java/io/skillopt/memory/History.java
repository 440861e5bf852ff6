package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code .history/}: each replaced version as {@code <type>-<slug>-<epoch ms>.md}. */
final class History {
  private static final String FOLDER = ".history";
  private static final Pattern FILE = Pattern.compile("(fact|sop)-(.*)-([0-9]{1,15})\\.md");

  private final Folder folder;
  private final String namespace;

  History(Folder parent, String namespace) {
    folder = parent.child(FOLDER);
    this.namespace = namespace;
  }

  /** Returns an entry's versions, oldest first. Its name is its topic or, for an SOP, its slug. */
  List<MemoryEntry> of(String type, String topic, String name) throws IOException {
    boolean sop = type.equals(MemoryEntry.SOP);
    List<String> slugs = sop ? List.of(name) : List.of(Slugs.of(topic), Slugs.ofDshPlugin(topic));
    List<MemoryEntry> versions = new ArrayList<>();
    for (String file : folder.names()) {
      Matcher parts = FILE.matcher(file);
      if (!parts.matches() || !parts.group(1).equals(type) || !slugs.contains(parts.group(2))) {
        continue;
      }
      Page page = Page.parse(folder.read(file), topic);
      // An SOP has a slug to itself, but facts may share one, and then the title tells them apart.
      if (sop || page.title().equals(topic)) {
        Body body = Body.parse(page.body());
        versions.add(
            MemoryEntry.builder(namespace, type, topic)
                .name(name)
                .content(body.content())
                .evidence(body.evidence())
                .revision(parts.group(3))
                .updated(Instant.ofEpochMilli(Long.parseLong(parts.group(3))))
                .location(FOLDER + "/" + file)
                .build());
      }
    }
    versions.sort(Comparator.comparing(version -> version.updated().orElseThrow()));
    return versions;
  }

  /** Keeps a version, after all that share its slug even if the clock has gone back. */
  void add(MemoryEntry entry, Instant now) throws IOException {
    boolean sop = entry.type().equals(MemoryEntry.SOP);
    String prefix = entry.type() + "-" + (sop ? entry.name() : Slugs.of(entry.topic())) + "-";
    long time = now.toEpochMilli();
    for (String file : folder.names()) {
      Matcher parts = FILE.matcher(file);
      if (file.startsWith(prefix) && parts.matches()) {
        time = Math.max(time, Long.parseLong(parts.group(3)) + 1);
      }
    }
    folder.write(prefix + time + ".md", Page.of(entry).text());
  }

  /** Deletes some of an entry's versions. */
  void delete(MemoryEntry entry, Predicate<MemoryEntry> unwanted) throws IOException {
    for (MemoryEntry version : of(entry.type(), entry.topic(), entry.name())) {
      if (unwanted.test(version)) {
        folder.delete(version.location().substring(FOLDER.length() + 1));
      }
    }
  }
}
