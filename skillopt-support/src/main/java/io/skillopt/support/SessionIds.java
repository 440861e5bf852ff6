package io.skillopt.support;

import java.util.regex.Pattern;

/** Keeps sessions whose ids look like secrets apart, without storing those ids. */
public final class SessionIds {
  public static final String HASHED = "hashed-";

  private static final Pattern SHOWN_HASH = Pattern.compile(HASHED + "[0-9a-f]{24}");

  private SessionIds() {}

  /** Returns the id by which a session is known: its own, or a hash if redaction changes that. */
  public static String shown(String id, String redacted) {
    return id.equals(redacted) ? id : HASHED + hash(id);
  }

  /** A session has the same hash by its own id and by the one that is shown for it. */
  public static String hash(String id) {
    return SHOWN_HASH.matcher(id).matches()
        ? id.substring(HASHED.length())
        : Hashes.sha256(id).substring(0, 24);
  }
}
