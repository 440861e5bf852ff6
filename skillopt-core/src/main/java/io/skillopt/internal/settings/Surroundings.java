package io.skillopt.internal.settings;

import java.nio.file.Path;
import java.util.Map;

/**
 * What a host was told of the process it runs in.
 *
 * @param findRepository whether a sub-folder or worktree may stand for its repository
 */
public record Surroundings(
    Path home,
    Path workingDirectory,
    Map<String, String> environment,
    boolean readConfigFiles,
    boolean findRepository) {}
