package com.example.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.testkit.LoopbackModel;
import io.skillopt.testkit.ScriptedAnswers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Real replicas and a real database, with a scripted model: it says nothing of what a model learns.
 */
@EnabledIfEnvironmentVariable(named = "SKILLOPT_TEST_POSTGRES", matches = ".+")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class TwoReplicasIT {
  private static final List<String> TENANTS =
      IntStream.range(0, 50).mapToObj("shop%02d"::formatted).toList();
  private static final List<String> GOODS =
      List.of("tea", "rice", "soap", "nails", "paint", "rope", "salt", "glue");

  @TempDir Path home;
  private final String schema = "service_" + Long.toHexString(new Random().nextLong());
  private final String server = System.getenv("SKILLOPT_TEST_POSTGRES");
  private final String url =
      server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
  private final JdbcTemplate database = new JdbcTemplate(new DriverManagerDataSource(url));
  private final CompletableFuture<Void> inMidNight = new CompletableFuture<>();
  private final CompletableFuture<Void> killed = new CompletableFuture<>();

  @BeforeEach
  void createSchema() {
    System.setProperty("sun.net.httpserver.nodelay", "true"); // Saves 40 ms a model call.
    database.execute("CREATE SCHEMA " + schema);
  }

  @AfterEach
  void dropSchema() {
    database.execute("DROP SCHEMA " + schema + " CASCADE");
  }

  private static String rule(String tenant) {
    return "Always sign as " + tenant + ".";
  }

  /** Holds the first replica's nights, from the first call to a judge until it is dead. */
  private String firstModel(String prompt) {
    if (prompt.contains("<requirement>")) {
      inMidNight.complete(null);
      killed.join();
    }
    return ScriptedAnswers.answer(prompt);
  }

  /** Holds the second replica's nights too, so that it cannot have done them all by then. */
  private String secondModel(String prompt) {
    if (prompt.contains("<requirement>")) {
      killed.join();
    }
    return ScriptedAnswers.answer(prompt);
  }

  @Test
  void eachTenantLearnsItsOwnRuleThoughAReplicaIsKilled() throws Exception {
    try (LoopbackModel firstModel = LoopbackModel.answering(this::firstModel);
        LoopbackModel secondModel = LoopbackModel.answering(this::secondModel);
        Replica first = new Replica("first", home, url, firstModel.url());
        Replica second = new Replica("second", home, url, secondModel.url())) {
      try {
        first.awaitStart();
        second.awaitStart();
        TENANTS.parallelStream().forEach(tenant -> chat(tenant, List.of(first, second)));
        first.post("/nights", "");
        inMidNight.get();
        assertThat(first.kill()).isEqualTo(128 + 9);
        assertThat(nights("picked_by = 'first'")).isNotEmpty();
      } finally {
        killed.complete(null);
      }
      // A night that fails is put off for longer than this, and so is still there afterwards.
      await()
          .forever()
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> nights("execution_time < now() + interval '1 minute'").isEmpty());
      assertThat(nights("true")).as(second.log()).isEmpty();

      for (String tenant : TENANTS) {
        assertThat(second.get("/tenants/" + tenant, Endpoints.View.class))
            .isEqualTo(
                new Endpoints.View(List.of(rule(tenant)), List.of(), List.of(tenant + "-hours")));
        assertThat(second.post("/tenants/" + tenant + "/chats/next-day", "Order wax"))
            .isEqualTo("I follow [" + rule(tenant) + "]");
        assertThat(secondModel.prompts()).last().asString().contains(tenant + "-hours");
      }
      Pattern anyTenant = Pattern.compile("shop\\d\\d");
      for (LoopbackModel model : List.of(firstModel, secondModel)) {
        assertThat(model.prompts())
            .allMatch(
                prompt ->
                    anyTenant.matcher(prompt).results().map(r -> r.group()).distinct().count() < 2,
                "holds the words of one tenant at most");
      }
      JsonNode nights =
          second.get("/actuator/metrics/skillopt.nights?tag=outcome:accepted", JsonNode.class);
      assertThat(nights.at("/measurements/0/value").asInt()).isEqualTo(TENANTS.size());
      assertThat(home).isEmptyDirectory();
    }
  }

  /** Has a tenant's requests, even those of one session, go to each replica in turn. */
  private static void chat(String tenant, List<Replica> replicas) {
    String path = "/tenants/" + tenant;
    replicas.get(0).put(path + "/facts/" + tenant + "-hours", "Open from nine.");
    for (int i = 0; i < GOODS.size(); i++) {
      String goods = GOODS.get(i);
      assertThat(replicas.get(i % 2).post(path + "/chats/" + goods, "Order " + goods))
          .isEqualTo("I follow []");
    }
    replicas.get(1).post(path + "/chats/" + GOODS.get(0), rule(tenant));
  }

  private List<String> nights(String condition) {
    return database.queryForList(
        "SELECT task_instance FROM scheduled_tasks WHERE task_name = 'night' AND " + condition,
        String.class);
  }
}
