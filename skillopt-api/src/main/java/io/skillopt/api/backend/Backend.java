package io.skillopt.api.backend;

/**
 * Sends one request to a model. The host owns prompts, retries, the budget and the cache, and calls
 * from several threads at once.
 */
@FunctionalInterface
public interface Backend extends AutoCloseable {
  /**
   * Makes one try. An error text is never returned as a reply.
   *
   * @throws BackendException saying whether another try may help
   */
  Reply complete(Request request) throws BackendException, InterruptedException;

  /**
   * Checks, without a model call, that a call could work.
   *
   * @throws BackendException naming what is missing, such as a key or a program
   */
  default void check() throws BackendException, InterruptedException {}

  /**
   * Checks, as far as it can without a model call, that the user is logged in. It is asked only
   * when they choose among backends.
   *
   * @throws BackendException if they are not
   */
  default void checkLogin() throws BackendException, InterruptedException {}

  /**
   * Returns what besides the request decides an answer, such as the endpoint and default model.
   * Cached replies are reused only while it stays the same. It holds no secret. If an embedder's
   * backend states none, nothing is reused by another instance.
   */
  default String identity() {
    return "";
  }

  /**
   * Returns what a scheduled night needs to call the same endpoint with the same credential. It
   * makes no model call, and works even where {@link #check} fails.
   *
   * @throws BackendException if that cannot be told, in which case nothing is scheduled
   */
  default Access access() throws BackendException, InterruptedException {
    return Access.none();
  }

  /** Returns how many calls to have in flight unless the user says otherwise. */
  default int concurrency() {
    return 4;
  }

  /** Returns whether no real model answers. A simulated night proves and uses up nothing. */
  default boolean isSimulated() {
    return false;
  }

  /** Returns whether it offers {@link Request#tools()} and reports {@link Reply#toolCalls()}. */
  default boolean offersTools() {
    return false;
  }

  @Override
  default void close() {}
}
