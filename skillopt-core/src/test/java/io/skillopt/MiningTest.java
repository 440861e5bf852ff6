package io.skillopt;

import static io.skillopt.ScriptedModel.idOf;
import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.source.Feedback;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a model is shown of a history, and what of its reply is believed. */
class MiningTest extends WithRecordedTurns {
  @Test
  void manySessionsAreReadInOneCallAndOnlyTrueQuotesCount() throws Exception {
    say("a", "Style the card", "Tailwind, my friend. Always `tailwind`!");
    say("b", "Add a footer, and keep to tailwind as usual");
    Files.writeString(project.resolve("AGENTS.md"), "- Keep handlers thin.\n");
    model.miner =
        request ->
            lessons(
                Json.object(
                    "rule",
                    "Style with Tailwind.",
                    "quotes",
                    List.of(
                        Map.of("message", 2, "text", "tailwind my friend"),
                        Map.of("message", "[3]", "text", "keep to Tailwind…"))),
                Json.object(
                    "rule",
                    "Use const.",
                    "quotes",
                    List.of(Map.of("message", 1, "text", "never use var"))),
                Json.object(
                    "rule",
                    "Wrong message.",
                    "quotes",
                    List.of(
                        Map.of("message", 1, "text", "Add a footer"),
                        Map.of("message", 99, "text", "Add a footer"))),
                Json.object(
                    "rule",
                    "The agent's words.",
                    "quotes",
                    List.of(Map.of("message", 2, "text", "Done with it"))),
                lesson(request, "Asked for once.", "Style the card", "basis", "repeated"),
                Json.object("rule", List.of(), "quotes", 3),
                "junk");

    assertThat(night().undecidedRules().values()).containsExactly("Style with Tailwind.");

    assertThat(model.mining())
        .singleElement()
        .matches(Request::wantsJsonObject)
        .extracting(Request::prompt)
        .asString()
        .contains("[1] Style the card", "I1: Keep handlers thin.");
    assertThat(
            listed()
                .get(0)
                .get("quotes")
                .items(quote -> quote.get("session").text() + ": " + quote.get("text").text()))
        .containsExactly("a: Tailwind, my friend.", "b: keep to tailwind");
  }

  @Test
  void withAModelTheCueMinersLessonsDoNotCount() throws Exception {
    say("a", "Add zod", "No, always use pnpm, never npm.");
    assertThat(night().undecidedRules()).isEmpty();
    assertThat(listed()).isEmpty();
  }

  @Test
  void aLessonKeepsItsIdAndItsOffersAcrossNightsAndWordings() throws Exception {
    say("a", "amounts are whole cents");
    model.miner = request -> lessons(lesson(request, "Store cents.", "whole cents"));
    String ruleId = night().undecidedRules().keySet().iterator().next();
    String lessonId = listed().get(0).get("id").text();

    say("b", "no floats for prices either");
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    "Store cents, never floats.",
                    "no floats",
                    "same_as",
                    idOf(request, "KNOWN", "Store cents.")));
    assertThat(night().undecidedRules())
        .containsExactly(Map.entry(ruleId, "Store cents, never floats."));
    assertThat(listed())
        .singleElement()
        .matches(
            lesson ->
                lesson.get("id").text().equals(lessonId) && lesson.get("sessions").integer() == 2);
    assertThat(pending()).containsExactly("Store cents, never floats.");
  }

  @Test
  void whatWasAskedOnEarlierNightsIsShownBesideItsRepeat() throws Exception {
    say("a", "Explain the cart", "Tag the staging build");
    night();
    say("b", "tag the staging build please");
    model.miner =
        request ->
            lessons(
                lesson(request, "Tag staging builds.", "the staging build", "basis", "repeated"));
    night();
    assertThat(listed())
        .singleElement()
        .matches(
            lesson ->
                lesson.get("basis").text().equals("repeated")
                    && lesson.get("sessions").integer() == 2);
    assertThat(model.mining().get(0).prompt()).doesNotContain("Explain the cart");
  }

  @Test
  void aChangeOfMindReplacesTheLessonAndItsOffer() throws Exception {
    say("a", "indent with tabs");
    model.miner = request -> lessons(lesson(request, "Indent with tabs.", "with tabs"));
    night();
    say("b", "we went over to spaces");
    model.miner =
        request ->
            lessons(lesson(request, "Indent with spaces.", "over to spaces", "replaces", "K1"));
    night();
    assertThat(listed())
        .extracting(lesson -> lesson.get("rule").text())
        .containsExactly("Indent with spaces.");
    assertThat(pending()).containsExactly("Indent with spaces.");
  }

  @Test
  void batchesFitTheContextAndEveryMessageIsReadOnce() throws Exception {
    settings.put("context_tokens", 4096);
    sayRoutine(60);
    say(
        "long",
        IntStream.range(0, 40)
            .mapToObj(i -> "step" + i + " " + "关于这个问题 ".repeat(40))
            .toArray(String[]::new));
    night();
    assertThat(model.mining())
        .hasSizeGreaterThan(3)
        .allSatisfy(
            request ->
                assertThat(request.prompt().getBytes(UTF_8).length / 3 + request.maxOutputTokens())
                    .isLessThanOrEqualTo(4096));
    assertThat(read()).contains("topic0 ", "topic59 ", "step0 ", "step39 ");
    assertThat(night().data()).containsEntry("n_sessions", 0);
  }

  @Test
  void miningTakesHalfOfTheCapAndTheBacklogIsWorkedOffRatedTurnsFirst() throws Exception {
    settings.put("max_tokens_per_night", 16_000);
    model.miner =
        request -> lessons().withUsage(request.prompt().length() / 3, request.maxOutputTokens());
    sayRoutine(100);
    try (Skillopt skillopt = skillopt()) {
      skillopt.record("routine50", Feedback.negative("far too slow"));
    }
    StringBuilder all = new StringBuilder();
    for (int day = 0;
        day < 30 && IntStream.range(0, 100).anyMatch(i -> all.indexOf("topic" + i + " ") < 0);
        day++) {
      say("new" + day, "Look at ticket number " + day);
      assertThat(((Number) night().data().get("tokens_used")).intValue()).isBetween(1, 8_000);
      all.append(read());
      assertThat(all).contains("far too slow", "topic0 ", "ticket number " + day);
    }
    assertThat(IntStream.range(0, 100)).allMatch(i -> all.indexOf("topic" + i + " ") >= 0);
  }

  @Test
  void theSessionsOfACallThatFailedComeAgain() throws Exception {
    say("a", "Wrap every error");
    model.miner =
        request -> {
          throw BackendException.failed("overloaded");
        };
    assertThatThrownBy(this::night).hasMessageContaining("overloaded");
    model.miner = request -> Reply.of("I found several things.");
    assertThat(night().toString()).contains("its sessions come again");

    model.miner = request -> lessons(lesson(request, "Wrap errors.", "Wrap every error"));
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
  }

  @Test
  void noSessionIsUsedUpWhileASettingMakesEveryCallFail() throws Exception {
    say("a", "Wrap every error");
    say("b", "Explain the cart");
    model.miner =
        request -> {
          throw BackendException.refused("cut off");
        };
    assertThat(night().toString()).contains("its sessions come again");

    settings.put("max_output_tokens", 9000);
    model.miner = request -> lessons(lesson(request, "Wrap errors.", "Wrap every error"));
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
  }

  @Test
  void aSessionThatAlwaysMakesTheCallFailStopsNoOtherAndThenRestsUnpaid() throws Exception {
    say("bad", "something forbidden");
    model.miner =
        request -> {
          if (request.prompt().contains("forbidden")) {
            throw BackendException.failed("exit 1");
          }
          return lessons();
        };
    for (int day = 0; day < 3; day++) {
      say("day" + day, "Look at ticket number " + day);
      assertThat(night().toString()).contains("its sessions come again");
      assertThat(read()).contains("ticket number " + day);
    }

    say("later", "Explain the cart");
    assertThat(night().toString()).contains("that session waits");
    assertThat(read()).contains("Explain the cart").doesNotContain("forbidden");

    settings.put("model", "another");
    model.miner = request -> lessons(lesson(request, "Allow it.", "something forbidden"));
    assertThat(night().undecidedRules()).containsValue("Allow it.");
  }

  @Test
  void aModelThatFailsOnLongPromptsIsSentShorterOnes() throws Exception {
    settings.put("context_tokens", 8000);
    sayRoutine(200);
    List<Request> tooLong = new ArrayList<>();
    model.miner =
        request -> {
          if (request.prompt().length() > 12_000) {
            tooLong.add(request);
            throw BackendException.failed("no answer in time");
          }
          return lessons();
        };

    night();

    assertThat(tooLong).hasSize(1);
    String read = read();
    assertThat(IntStream.range(0, 200)).allMatch(i -> read.contains("topic" + i + " "));
    night();
    assertThat(read()).isEmpty();
  }

  @Test
  void aSessionThatAFilterRefusesIsPassedOverAndCostsNoOther() throws Exception {
    sayRoutine(7);
    say("bad", "something forbidden");
    say("good", "Wrap every error");
    model.miner =
        request -> {
          if (request.prompt().contains("forbidden")) {
            throw BackendException.refused("flagged");
          }
          return lessons(lesson(request, "Wrap errors.", "Wrap every error"));
        };
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
    assertThat(night().data()).containsEntry("n_sessions", 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'lessons': [{'rule': 'Wrap errors.', 'quotes': [{'message': 1.0, 'text': 'Wrap every'}]}]}",
        "{'lessons': [{'rule': 'Wrap errors.', 'quotes': [{'message': '#1', 'quote': 'Wrap every'}]}]}",
        "{'lessons': [{'rule': ['Wrap errors.'], 'quotes': [{'text': 'Wrap every'}]}]}",
        "{'lessons': []} No: {'lessons': [{'rule': 'Wrap errors.', 'quotes': ['Wrap every']}]}"
      })
  void anOddButHonestReplyIsRead(String reply) throws Exception {
    say("a", "Wrap every error");
    model.miner = request -> Reply.of(reply.replace('\'', '"'));
    assertThat(night().undecidedRules().values()).containsExactly("Wrap errors.");
  }

  @Test
  void aSessionWhoseLessonCameInBrokenJsonComesAgain() throws Exception {
    say("a", "Wrap every error");
    say("b", "Explain the cart");
    model.miner =
        request ->
            request.prompt().contains("Wrap every")
                ? Reply.of("{\"lessons\": [{\"quotes\": [\"Wrap \"every\" error\"]}]}")
                : lessons();
    assertThat(night().toString()).contains("its sessions come again");

    model.miner = request -> lessons(lesson(request, "Wrap errors.", "Wrap every error"));
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
  }

  @Test
  void aCapWithNoRoomForOneCallSaysSoAndUsesUpNothing() throws Exception {
    say("a", "Wrap every error");
    model.miner = request -> lessons(lesson(request, "Wrap errors.", "Wrap every error"));
    settings.put("max_tokens_per_night", 8000);
    assertThat(night().toString()).contains("no room for one mining call");

    settings.put("max_tokens_per_night", 20_000);
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
  }

  @Test
  void aSessionThatAloneFailsRestsOnQuietNightsToo() throws Exception {
    say("bad", "something forbidden");
    model.miner =
        request -> {
          throw BackendException.failed("exit 1");
        };
    for (int day = 0; day < 3; day++) {
      assertThatThrownBy(this::night).hasMessageContaining("exit 1");
    }
    assertThat(night().toString()).contains("that session waits");
    assertThat(model.requests).isEmpty();
  }

  @Test
  void aDraftThatTheModelTakesBackIsNoLesson() throws Exception {
    say("a", "Make the buttons blue");
    model.miner =
        request ->
            Reply.of(
                lessons(lesson(request, "Use blue.", "buttons blue")).text()
                    + " But that is a one-off: "
                    + lessons().text());
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aSessionThatIsDeclinedInProseBlocksNoOther() throws Exception {
    say("bad", "something forbidden");
    say("good", "Wrap every error");
    model.miner =
        request ->
            request.prompt().contains("forbidden")
                ? Reply.of("I cannot help with that.")
                : lessons(lesson(request, "Wrap errors.", "Wrap every error"));
    assertThat(night().undecidedRules()).containsValue("Wrap errors.");
  }

  private String read() {
    return model.mining().stream()
        .map(request -> request.part("CONVERSATION"))
        .collect(Collectors.joining());
  }

  private void sayRoutine(int sessions) throws IOException {
    for (int i = 0; i < sessions; i++) {
      say("routine" + i, "Look into topic" + i + " " + ("w" + i + " ").repeat(50));
    }
  }
}
