package com.example.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** The fat jar in a process of its own, with an empty folder as its home and working folder. */
final class Replica implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("Tomcat started on port (\\d+)");

  private final Process process;
  private final Path log;
  private RestClient client;

  Replica(String name, Path home, String database, String model) throws IOException {
    log = Path.of("target", name + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Duser.home=" + home,
            "-jar",
            Path.of("target", "tenant-service.jar").toAbsolutePath().toString(),
            "--server.port=0",
            "--server.tomcat.basedir=" + Path.of("target", name).toAbsolutePath(),
            "--spring.ai.openai.base-url=" + model,
            "--spring.ai.openai.api-key=unused",
            "--db-scheduler.scheduler-name=" + name,
            "--db-scheduler.polling-interval=200ms",
            "--db-scheduler.heartbeat-interval=2s");
    builder.environment().clear();
    builder.environment().put("SPRING_DATASOURCE_URL", database);
    process =
        builder
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  void awaitStart() throws IOException {
    await().forever().until(() -> !process.isAlive() || STARTED.matcher(log()).find());
    Matcher port = STARTED.matcher(log());
    assertThat(port.find()).as(log()).isTrue();
    client = RestClient.create("http://127.0.0.1:" + port.group(1));
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  String post(String path, String text) {
    return client
        .post()
        .uri(path)
        .contentType(MediaType.TEXT_PLAIN)
        .body(text)
        .retrieve()
        .body(String.class);
  }

  void put(String path, String text) {
    client
        .put()
        .uri(path)
        .contentType(MediaType.TEXT_PLAIN)
        .body(text)
        .retrieve()
        .toBodilessEntity();
  }

  <T> T get(String path, Class<T> type) {
    return client.get().uri(path).retrieve().body(type);
  }

  /** Sends SIGKILL, as {@code kill -9} does, and returns the exit status. */
  int kill() {
    return process.destroyForcibly().onExit().join().exitValue();
  }

  @Override
  public void close() {
    kill();
  }
}
