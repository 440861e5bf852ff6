package io.skillopt.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.api.state.StateStore;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.store.StoreFileSystem;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A tenant's values as the files that the product works on. */
class StoredFilesTest {
  @RegisterExtension final Scratch database = Scratch.h2();
  private StateStore store;
  private Path folder;

  @BeforeEach
  void open() throws Exception {
    store = new JdbcStateStore(database.pool());
    folder = Files.createDirectories(new StoreFileSystem(store, "acme").getPath("/a/b"));
  }

  @Test
  void aDraftNeverReachesTheStore() throws Exception {
    Path file = folder.resolve("rules.json");
    AtomicFiles.write(file, "old");
    AtomicFiles.publish(
        file,
        draft -> {
          AtomicFiles.append(draft, "n");
          AtomicFiles.append(draft, "ew");
          assertThat(Files.readString(file)).isEqualTo("old");
          assertThat(store.list("acme", "a/b/")).hasSize(2);
        });

    assertThat(store.read("acme", "a/b/rules.json").orElseThrow()).asString(UTF_8).isEqualTo("new");
    assertThatThrownBy(() -> Files.createDirectory(folder.resolve(".x.tmp")))
        .hasMessageContaining("drafts");
  }

  @Test
  void aMoveOrCopyReplacesOnlyWhenToldTo() throws Exception {
    Path one = Files.writeString(folder.resolve("one"), "1");
    Path two = Files.writeString(folder.resolve("two"), "2");
    assertThatThrownBy(() -> Files.move(one, two)).isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> Files.copy(one, two)).isInstanceOf(FileAlreadyExistsException.class);
    Files.move(one, one, StandardCopyOption.REPLACE_EXISTING);
    Files.move(one, two, StandardCopyOption.REPLACE_EXISTING);

    assertThat(Files.readString(two)).isEqualTo("1");
    assertThat(Files.exists(one)).isFalse();
    assertThatThrownBy(() -> Files.delete(folder)).isInstanceOf(DirectoryNotEmptyException.class);
  }

  @Test
  void theWatchOnTheDiskSeesAReadAndAWrite(@TempDir Path disk) throws Exception {
    assumeTrue(Runtime.version().feature() == 17);
    try (DiskWatch watch = new DiskWatch()) {
      Files.writeString(
          disk.resolve("written"), String.valueOf(Files.exists(disk.resolve("read"))));

      assertThat(watch.touched)
          .contains(disk.resolve("written").toString(), disk.resolve("read").toString());
    }
  }

  @Test
  void noPathLeadsToTheDisk(@TempDir Path disk) throws Exception {
    Path real = Files.writeString(disk.resolve("real"), "on disk");

    assertThat(Files.exists(folder.resolve(real))).isFalse();
    assertThat(Files.exists(folder.resolve("../../../.." + real))).isFalse();
  }
}
