package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three sessions a day, one correction made twice, and a dozen other requests that it bears on. */
class OrdinaryCaseTest {
  private static final List<String> PACKAGES =
      List.of(
          "zod",
          "pino",
          "dayjs",
          "nanoid",
          "ioredis",
          "sharp",
          "stripe",
          "vitest",
          "helmet",
          "undici",
          "knex",
          "bullmq",
          "jose",
          "csv-parse");
  private static final List<String> TOPICS =
      List.of(
          "stock reservations",
          "coupon stacking",
          "tax rounding",
          "guest checkout",
          "partial refunds",
          "search ranking",
          "invoice numbering");

  @TempDir Path folder;

  /** A model that follows the rule nine times in ten, and picks pnpm unprompted once in ten. */
  private static Reply answer(Request request) {
    String text =
        switch (request.purpose()) {
          case Request.ATTEMPT -> {
            boolean told = request.prompt().contains("Install with pnpm.");
            boolean slips =
                new SplittableRandom(request.prompt().hashCode() + request.sample()).nextInt(10)
                    == 0;
            yield request.part("INTENT").startsWith("Explain")
                ? "It is simple."
                : told != slips ? "pnpm add" : "npm install";
          }
          case Request.JUDGE -> {
            boolean met = !request.part("RESPONSE").startsWith("npm");
            yield "{\"applies\": true, \"score\": "
                + (met ? 1 : 0)
                + ", \"reason\": \"the command\"}";
          }

          default -> mined(request);
        };
    return Reply.of(text);
  }

  @Test
  void theRuleGoesFromUndecidedToAcceptedWithinSevenNights() throws Exception {
    List<Object> verdicts = new ArrayList<>();
    try (Skillopt skillopt =
        Skillopt.builder(Files.createDirectories(folder.resolve("project")))
            .home(folder.resolve("home"))
            .environment(Map.of())
            .backend(OrdinaryCaseTest::answer)
            .build()) {
      for (int day = 0; day < 7 && !verdicts.contains("accepted"); day++) {
        for (String name : PACKAGES.subList(2 * day, 2 * day + 2)) {
          skillopt.record(name, "Add " + name + " to the service", "I ran npm install " + name);
        }
        skillopt.record("question" + day, "Explain " + TOPICS.get(day), "It is simple.");
        if (day == 0) {
          skillopt.record("zod", "No, use pnpm in this repo.", "Redone.");
        } else if (day == 2) {
          skillopt.record("ioredis", "We use pnpm here, not npm.", "Redone.");
        }
        verdicts.add(skillopt.run().data().get("verdict"));
      }

      assertThat(verdicts).startsWith("undecided").endsWith("accepted").doesNotContain("rejected");
      skillopt.adopt();
      assertThat(skillopt.instructions()).containsOnlyOnce("Install with pnpm.");
    }
  }

  private static String mined(Request request) {
    if (!request.part("REQUESTS").isEmpty()) {
      return Json.compact(
          Map.of(
              "L1",
              request
                  .part("REQUESTS")
                  .lines()
                  .filter(line -> line.contains(". Add "))
                  .map(line -> line.substring(0, line.indexOf('.')))
                  .toList()));
    }
    boolean known = request.part("KNOWN").startsWith("K1");
    return Json.compact(
        Map.of(
            "lessons",
            List.of(
                Json.object(
                    "rule",
                    "Install with pnpm.",
                    "same_as",
                    known ? "K1" : "",
                    "quotes",
                    List.of("use pnpm")))));
  }
}
