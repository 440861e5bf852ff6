package io.skillopt.internal.domain;

import java.nio.file.Path;

/**
 * One live file's change. The contents are kept in the state folder under their hashes.
 *
 * @param realPath the file that was written, after links
 * @param before empty text if there was no file
 * @param after empty text if the file was removed
 * @param newFolders how many of the file's parent folders were made for it
 */
public record FileChange(
    Target target, Path realPath, String before, String after, int newFolders) {}
