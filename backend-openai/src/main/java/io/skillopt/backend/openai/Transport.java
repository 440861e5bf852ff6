package io.skillopt.backend.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/**
 * Posts one request, once, within one deadline, and follows no redirect.
 *
 * <p>It uses HttpURLConnection because Java 17's HttpClient sets up TLS even for plain HTTP, cannot
 * be closed, and delays the JVM's exit. A connection's reads ignore interruption, so each exchange
 * runs on a thread of its own while the caller waits.
 */
final class Transport implements AutoCloseable {
  private static final int LONGEST_BODY = 16 << 20;
  private static final int CONNECT_MILLIS = 20_000;

  /** A server's answer. Header names are in lower case. */
  record Response(int status, Map<String, String> headers, String body) {
    String header(String name) {
      return headers.getOrDefault(name, "").strip();
    }

    /** Returns the body's object. Gemini wraps an error in a list. */
    JsonValue json() {
      JsonValue json = JsonValue.parse(body, JsonFields.all()).orElse(JsonValue.of(null));
      return json.items().stream().findFirst().orElse(json);
    }
  }

  private final Endpoint endpoint;
  private final Optional<Proxy> proxy;
  private final int seconds;
  private final ExecutorService threads = Executors.newCachedThreadPool(Transport::daemon);

  Transport(Context context, Endpoint endpoint) {
    this.endpoint = endpoint;
    proxy = proxy(context, endpoint);
    seconds = context.get(Options.TIMEOUT);
  }

  Response post(URI uri, Map<String, String> headers, byte[] body)
      throws BackendException, InterruptedException {
    HttpURLConnection connection = open(uri, headers, body.length);
    AtomicBoolean sent = new AtomicBoolean();
    Future<Response> exchange = threads.submit(() -> exchange(connection, body, sent));
    try {
      return exchange.get(seconds, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw sent.get()
          ? timedOut()
          : unreachable(new IOException("no connection in " + seconds + " s"));
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw sent.get() ? unanswered(cause) : unreachable(cause);
    } finally {
      if (exchange.cancel(true)) {
        // Disconnecting waits for a read in progress.
        daemon(connection::disconnect).start();
      }
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "skillopt-openai");
    thread.setDaemon(true);
    return thread;
  }

  private HttpURLConnection open(URI uri, Map<String, String> headers, int length)
      throws BackendException {
    try {
      HttpURLConnection connection =
          (HttpURLConnection)
              (proxy.isPresent()
                  ? uri.toURL().openConnection(proxy.get())
                  : uri.toURL().openConnection());
      connection.setRequestMethod("POST");
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(CONNECT_MILLIS);
      connection.setReadTimeout((int) Math.min(Integer.MAX_VALUE, seconds * 1000L));
      connection.setDoOutput(true);
      // Without this the JDK silently sends a failed POST a second time.
      connection.setFixedLengthStreamingMode(length);
      headers.forEach(connection::setRequestProperty);
      return connection;
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private static Response exchange(HttpURLConnection connection, byte[] request, AtomicBoolean sent)
      throws IOException {
    try (OutputStream out = connection.getOutputStream()) {
      out.write(request);
    }
    sent.set(true);
    int status;
    try {
      status = connection.getResponseCode();
    } catch (HttpRetryException e) {
      return new Response(e.responseCode(), Map.of(), "");
    }
    Map<String, String> headers = new HashMap<>();
    for (int i = 1; connection.getHeaderFieldKey(i) != null; i++) {
      headers.put(
          connection.getHeaderFieldKey(i).toLowerCase(Locale.ROOT), connection.getHeaderField(i));
    }
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      return new Response(status, headers, in == null ? "" : read(in));
    }
  }

  /** A busy DeepSeek sends blank lines for minutes, so the loop looks for a cancellation. */
  private static String read(InputStream in) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer);
        count >= 0 && !Thread.interrupted();
        count = in.read(buffer)) {
      body.write(buffer, 0, count);
      if (body.size() > LONGEST_BODY) {
        throw new IOException("the reply is over 16 MB");
      }
    }
    return body.toString(UTF_8);
  }

  private BackendException timedOut() {
    return BackendException.timedOut(
        endpoint.shown()
            + " gave no answer in "
            + seconds
            + " s; for a slow model, raise timeout_seconds");
  }

  /** The server has the request, so it may do the work and bill it. */
  private BackendException unanswered(Throwable cause) {
    return cause instanceof SocketTimeoutException
        ? timedOut()
        : BackendException.timedOut(
            endpoint.shown() + " broke off before its answer (" + cause.getMessage() + ")");
  }

  private BackendException unreachable(Throwable cause) {
    String reason =
        cause instanceof UnknownHostException
            ? "unknown host " + cause.getMessage()
            : cause.getMessage();
    String message =
        "cannot reach " + endpoint.shown() + " (" + reason + "); check " + endpoint.setting().key();
    return cause instanceof SSLHandshakeException
            && cause.getCause() instanceof java.security.cert.CertificateException
        ? BackendException.fatal(message + " and that Java trusts the server's certificate")
        : BackendException.retryable(message + " and that the server is running");
  }

  /** Only HTTPS goes through the environment's proxy, which therefore never sees the key. */
  private static Optional<Proxy> proxy(Context context, Endpoint endpoint) {
    if (endpoint.isLoopback()) {
      return Optional.of(Proxy.NO_PROXY);
    }
    Optional<String> address =
        context.variable("https_proxy").or(() -> context.variable("HTTPS_PROXY"));
    String exempt = context.variable("no_proxy").or(() -> context.variable("NO_PROXY")).orElse("");
    boolean direct =
        Stream.of(exempt.toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .anyMatch(
                name ->
                    name.equals("*")
                        || ("." + endpoint.host())
                            .endsWith("." + name.replaceFirst("^\\*?\\.", "")));
    if (address.isEmpty() || !endpoint.isEncrypted() || direct) {
      return Optional.empty();
    }
    Matcher parts =
        Pattern.compile("(?:http://)?([\\w.-]+)(?::(\\d{1,5}))?/?").matcher(address.get().strip());
    int port = parts.matches() ? Integer.parseInt(Objects.toString(parts.group(2), "80")) : 0;
    if (port < 1 || port > 0xFFFF) {
      throw SkilloptException.refused(
          "invalid_config",
          "HTTPS_PROXY must be http://HOST:PORT with no password; or list "
              + endpoint.host()
              + " in NO_PROXY");
    }
    return Optional.of(
        new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(parts.group(1), port)));
  }
}
