package io.skillopt.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Gives each tenant a project and a home of its own under one folder. */
record TenantFolders(Path root) {
  private static final int LONGEST_LABEL = 40;

  Skillopt.Builder builder(String tenant) {
    Path folder = root.resolve(name(tenant));
    return Skillopt.builder(created(folder.resolve("project"))).home(folder.resolve("home"));
  }

  /** Returns a builder with which to check the settings. */
  Skillopt.Builder ofNoTenant() {
    return Skillopt.builder(created(root)).home(root);
  }

  private Path created(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw SkilloptException.failed("io_error", "cannot write in skillopt.directory, " + root, e);
    }
  }

  /** The label is for people. The hash keeps names apart, on any file system. */
  private static String name(String tenant) {
    if (tenant.isBlank()
        || tenant.length() > StateStore.LONGEST_TENANT
        || tenant.codePoints().anyMatch(Character::isISOControl)
        || !UTF_8.newEncoder().canEncode(tenant)) {
      throw SkilloptException.refused(
          "invalid_tenant",
          "a tenant's name has 1 to " + StateStore.LONGEST_TENANT + " printable characters");
    }
    String label = tenant.replaceAll("[^A-Za-z0-9]", "_");
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(tenant.getBytes(UTF_8));
      return label.substring(0, Math.min(label.length(), LONGEST_LABEL))
          + "-"
          + HexFormat.of().formatHex(hash, 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
