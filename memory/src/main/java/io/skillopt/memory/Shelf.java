package io.skillopt.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The files of one namespace. Methods that write need the store's lock. */
final class Shelf {
  private static final String GUIDE = "memory_management_sop.md";
  private static final String SOPS = "sops";
  private static final Set<String> NOT_SOPS = Set.of("readme", "license", "index");

  private final String namespace;
  private final Folder folder;
  private final Folder sops;
  private final IndexLimits limits;

  Shelf(Folder root, String namespace, IndexLimits limits) {
    this.namespace = namespace;
    this.limits = limits;
    folder = namespace.equals(MemoryStore.ROOT) ? root : root.child(Namespaces.require(namespace));
    sops = folder.child(SOPS);
  }

  /** Returns the facts in file order, then the SOPs by name. */
  List<MemoryEntry> entries() throws IOException {
    MetaFile meta = new MetaFile(folder);
    List<MemoryEntry> entries = new ArrayList<>();
    new FactsFile(folder.read(FactsFile.NAME))
        .bodies()
        .forEach(
            (topic, body) -> {
              MemoryEntry.Builder fact = start(MemoryEntry.FACT, topic, body);
              String notes = meta.describe(MemoryEntry.FACT, topic, fact);
              fact.location(FactsFile.NAME).verbatim(body).revision(revision(body, notes));
              entries.add(fact.build());
            });
    Set<String> topics = new HashSet<>();
    for (Map.Entry<String, String> each : sopFiles().entrySet()) {
      String name = each.getKey();
      String file = each.getValue();
      String text = sops.read(file);
      Page page = Page.parse(text, name);
      String topic = page.title();
      // Files copied by hand may share a title, but each needs a topic of its own.
      while (!topics.add(topic)) {
        topic += " (" + name + ")";
      }
      MemoryEntry.Builder sop = start(MemoryEntry.SOP, topic, page.body());
      sop.updated(Files.getLastModifiedTime(sops.resolve(file)).toInstant());
      String notes = meta.describe(MemoryEntry.SOP, name, sop);
      sop.name(name).location(SOPS + "/" + file).verbatim(text).revision(revision(text, notes));
      entries.add(sop.build());
    }
    return entries;
  }

  /** Returns the SOPs' files by name. Of two whose endings differ in case, {@code .md} counts. */
  private Map<String, String> sopFiles() throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (String file : sops.names()) {
      if (file.matches("(?is)[^.].*\\.md") && Files.isRegularFile(sops.resolve(file))) {
        files.put(file.substring(0, file.length() - ".md".length()), file);
      }
    }
    files.keySet().removeIf(name -> NOT_SOPS.contains(name.toLowerCase(Locale.ROOT)));
    return files;
  }

  private String fileOf(MemoryEntry sop) throws IOException {
    return sopFiles().getOrDefault(sop.name(), sop.name() + ".md");
  }

  private MemoryEntry.Builder start(String type, String topic, String text) {
    Body body = Body.parse(text);
    return MemoryEntry.builder(namespace, type, topic)
        .content(body.content())
        .evidence(body.evidence());
  }

  /**
   * A revision is a checksum, so that an edit by hand changes it too. It covers the notes because a
   * reader takes no lock: one who saw a new text but not yet who wrote it must not replace it.
   */
  private static String revision(String text, String notes) {
    byte[] bytes = (notes + text).getBytes(UTF_8);
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    high.update(bytes);
    low.update(bytes);
    return HexFormat.of().toHexDigits((high.getValue() << 32) | low.getValue());
  }

  History history() {
    return new History(folder, namespace);
  }

  /** Returns the name that a new entry gets: a fact's topic, or a slug no other SOP has. */
  String nameFor(String type, String topic) throws IOException {
    if (type.equals(MemoryEntry.FACT)) {
      return topic;
    }
    String slug = Slugs.of(topic);
    String name = slug;
    Set<String> taken = sopFiles().keySet();
    for (int next = 2;
        NOT_SOPS.contains(name) || taken.contains(name) || sops.has(name + ".md");
        next++) {
      name = slug + "-" + next;
    }
    return name;
  }

  void writeText(MemoryEntry entry) throws IOException {
    if (entry.type().equals(MemoryEntry.SOP)) {
      sops.write(fileOf(entry), Page.of(entry).text());
    } else {
      FactsFile facts = new FactsFile(folder.read(FactsFile.NAME));
      folder.write(FactsFile.NAME, facts.with(entry.topic(), Body.of(entry).text()));
    }
  }

  /** The meta file says where an entry came from, so it goes after the text. */
  void delete(MemoryEntry entry) throws IOException {
    history().delete(entry, version -> true);
    new ReadCounts(folder).remove(entry);
    syncIndex(
        entries().stream()
            .filter(each -> !each.type().equals(entry.type()) || !each.name().equals(entry.name()))
            .toList());
    if (entry.type().equals(MemoryEntry.SOP)) {
      sops.delete(fileOf(entry));
    } else {
      folder.write(
          FactsFile.NAME, new FactsFile(folder.read(FactsFile.NAME)).without(entry.topic()));
    }
    new MetaFile(folder).remove(entry);
  }

  void writeMeta(MemoryEntry entry, Instant now) throws IOException {
    new MetaFile(folder).save(entry, now);
  }

  /** Returns the index as stored or, if that is missing or too large, as it would be rebuilt. */
  String index() throws IOException {
    String stored = folder.read(IndexFile.NAME);
    return stored.isBlank() || limits.exceededBy(stored) ? render(stored, entries()) : stored;
  }

  String syncIndex(List<MemoryEntry> entries) throws IOException {
    String stored = folder.read(IndexFile.NAME);
    String index = render(stored, entries);
    if (!index.equals(stored)) {
      folder.write(IndexFile.NAME, index);
    }
    return index;
  }

  private String render(String stored, List<MemoryEntry> entries) throws IOException {
    List<MemoryEntry> live = entries.stream().filter(entry -> !entry.isArchived()).toList();
    return new IndexFile(stored, limits).render(live, new ReadCounts(folder)::of);
  }

  void countRead(MemoryEntry entry, Instant now) throws IOException {
    new ReadCounts(folder).add(entry, now);
    if (IndexFile.leavesOut(folder.read(IndexFile.NAME))) {
      syncIndex(entries());
    }
  }

  /** Creates whichever files of the layout are missing, but for the index. */
  void furnish() throws IOException {
    sops.create();
    if (!folder.has(GUIDE)) {
      folder.write(GUIDE, Resources.text(Shelf.class, GUIDE));
    }
    if (!folder.has(FactsFile.NAME)) {
      folder.write(FactsFile.NAME, FactsFile.TEMPLATE);
    }
    if (!folder.has(ReadCounts.NAME)) {
      folder.write(ReadCounts.NAME, "{}");
    }
  }
}
