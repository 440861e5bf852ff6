package io.skillopt.api.backend;

import java.util.Collection;
import java.util.List;

/**
 * What besides its settings decides where a backend's calls go, and whose they are. A schedule uses
 * it to give a night the endpoint and the credential of the day, or to refuse. It holds no secret.
 * Immutable: each refining method returns a copy.
 */
public final class Access {
  private static final Access NONE = new Access(List.of(), List.of(), "", "");

  private final List<String> variables;
  private final List<String> sessionSecrets;
  private final String fingerprint;
  private final String advice;

  private Access(
      Collection<String> variables,
      Collection<String> sessionSecrets,
      String fingerprint,
      String advice) {
    this.variables = List.copyOf(variables);
    this.sessionSecrets = List.copyOf(sessionSecrets);
    this.fingerprint = fingerprint;
    this.advice = advice;
  }

  /** Returns the access of a backend that depends on its settings alone. */
  public static Access none() {
    return NONE;
  }

  /** Returns a copy that names environment variables to keep, such as an address or a region. */
  public Access withVariables(Collection<String> names) {
    return new Access(names, sessionSecrets, fingerprint, advice);
  }

  /**
   * Returns a copy that names the places of secrets which only the user's session can read, such as
   * an environment variable or a keychain.
   */
  public Access withSessionSecrets(Collection<String> places) {
    return new Access(variables, places, fingerprint, advice);
  }

  /** Returns a copy with a hash of the credential that a file or a command gives. */
  public Access withFingerprint(String fingerprint) {
    return new Access(variables, sessionSecrets, fingerprint, advice);
  }

  /** Returns a copy with a sentence on how to supply the credential to an unattended run. */
  public Access withAdvice(String advice) {
    return new Access(variables, sessionSecrets, fingerprint, advice);
  }

  /** Returns the names of the variables to keep. */
  public List<String> variables() {
    return variables;
  }

  /** Returns the places of the secrets that an unattended run cannot read. */
  public List<String> sessionSecrets() {
    return sessionSecrets;
  }

  /** Returns the hash of the credential, or empty text. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Returns how to supply the credential to an unattended run, or empty text. */
  public String advice() {
    return advice;
  }
}
