package io.skillopt;

import static io.skillopt.ScriptedModel.idOf;
import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A quarter of a year in which calls fail, nights are killed and the user edits by hand. */
class NinetyNightsTest extends WithRecordedTurns {
  private static final int TOKEN_CAP = 40_000;
  private static final int CALL_CAP = 60;
  private static final Pattern WISH = Pattern.compile("always use (tool\\d+x)");

  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private final Set<String> wishes = new HashSet<>();
  private final List<String> handWritten = new ArrayList<>();
  private final Random random = new Random(1);
  private Path file;
  private double trouble;
  private int stepsToLive;
  private long tokens;
  private int calls;
  private boolean blockEdited;
  private int kills;
  private int adoptions;

  @Test
  void nothingIsLostNoCapIsPassedAndAllRollsBack() throws Exception {
    file = Files.writeString(project.resolve("AGENTS.md"), "# Shop\n");
    settings.put("max_tokens_per_night", TOKEN_CAP);
    settings.put("max_calls_per_night", CALL_CAP);
    settings.put("workers", 1);
    model.miner =
        request ->
            lessons(
                WISH.matcher(request.part("CONVERSATION"))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .map(
                        words ->
                            lesson(
                                request,
                                rule(words),
                                words,
                                "same_as",
                                idOf(request, "KNOWN", rule(words))))
                    .toArray());
    for (int day = 0; day < 90; day++) {
      now = now.plus(Duration.ofDays(1));
      work(day);
      trouble = List.of(0.0, 0.0, 0.1, 0.6).get(random.nextInt(4));
      troubledNight(random.nextInt(5) == 0 ? 1 + random.nextInt(25) : -1);
      assertThat(tokens).isLessThanOrEqualTo(TOKEN_CAP);
      assertThat(calls).isLessThanOrEqualTo(CALL_CAP);
      assertThat(offers().stream().filter(rule -> !rule.get("outcome").text().equals("accepted")))
          .hasSizeLessThanOrEqualTo(20);
      review();
      editByHand(day);
    }
    trouble = 0;
    troubledNight(-1);
    assertThat(listed().stream().map(lesson -> lesson.get("rule").text())).containsAll(wishes);
    assertThat(kills).isGreaterThan(3);
    assertThat(adoptions).isGreaterThan(10);

    for (int i = 0; i < adoptions; i++) {
      assertThat(run("rollback", "force", true).exitCode()).isZero();
    }
    assertThat(Files.readAllLines(file))
        .containsAll(handWritten)
        .noneMatch(line -> line.contains("Take tool"));
  }

  private static String rule(String words) {
    return words.replace("always use", "Take") + " each time.";
  }

  private void work(int day) throws Exception {
    for (int i = random.nextInt(4); i > 0; i--) {
      String words = "always use tool" + random.nextInt(2 * day + 2) + "x";
      String request =
          (random.nextBoolean() ? "Install" : "Explain")
              + " lib"
              + day
              + "n"
              + i
              + " for part"
              + day
              + "n"
              + i;
      if (random.nextBoolean()) {
        wishes.add(rule(words));
        say(day + "-" + i, request, words);
      } else {
        say(day + "-" + i, request);
      }
    }
  }

  /** The night dies at that reading of its clock or call to its model, if it lives so long. */
  private void troubledNight(int steps) throws Exception {
    tokens = 0;
    calls = 0;
    now = now.plusSeconds(60);
    try (Skillopt skillopt = builder().backend(new Unreliable()).clock(new Deadly()).build()) {
      stepsToLive = steps;
      skillopt.run();
      blockEdited = false;
    } catch (Killed e) {
      kills++;
    } catch (SkilloptException e) {
      assertThat(e).hasMessageContaining("backend failed");
    }
  }

  private List<Node> offers() throws Exception {
    return new Node(run("status").data()).get("pending").items();
  }

  private void review() throws Exception {
    List<Node> offers = offers();
    if (offers.isEmpty() || random.nextInt(3) > 0) {
      return;
    }
    String before = Files.readString(file);
    Node offer = offers.get(random.nextInt(offers.size()));
    assertThat(run("adopt", "rule", offer.get("id").text(), "force", blockEdited).exitCode())
        .isZero();
    assertThat(file).content().contains(offer.get("content").text());
    if (random.nextInt(4) == 0) {
      run("rollback");
      assertThat(Files.readString(file)).isEqualTo(before);
    } else {
      adoptions++;
    }
  }

  private void editByHand(int day) throws Exception {
    String text = Files.readString(file);
    switch (random.nextInt(12)) {
      case 0, 1 -> {
        handWritten.add("Note " + day + ".");
        String note = "Note " + day + ".\n";
        Files.writeString(file, random.nextBoolean() ? note + text : text + note);
      }
      case 2 -> {
        blockEdited = true;
        Files.writeString(file, text.replaceFirst("- Take tool.*\n", ""));
      }
      default -> {}
    }
  }

  private void step() {
    if (--stepsToLive == 0) {
      throw new Killed();
    }
  }

  private final class Unreliable implements Backend {
    @Override
    public Reply complete(Request request) throws BackendException, InterruptedException {
      step();
      calls++;
      long input = request.prompt().length() / 4;
      int fault = random.nextDouble() < trouble ? random.nextInt(3) : -1;
      if (fault == 0) {
        throw BackendException.failed("down");
      }
      boolean runsOn = fault == 1 && request.purpose().equals(Request.ATTEMPT);
      long output = runsOn ? request.maxOutputTokens() : 10;
      tokens += input + output;
      Reply reply =
          fault == 2
              ? Reply.of("Sorry?")
              : runsOn ? Reply.of("and on").asCutOff() : model.complete(request);
      return reply.withUsage(input, output);
    }

    @Override
    public String identity() {
      return "unreliable";
    }
  }

  private final class Deadly extends Clock {
    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }

    @Override
    public Instant instant() {
      step();
      return now;
    }
  }
}
