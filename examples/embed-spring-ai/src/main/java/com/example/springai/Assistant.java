package com.example.springai;

import io.skillopt.Skillopt;
import io.skillopt.api.source.Feedback;
import io.skillopt.spring.OperationTools;
import io.skillopt.spring.SkilloptAdvisor;
import io.skillopt.spring.SkilloptFactory;
import io.skillopt.spring.SkilloptNights;
import java.io.IOException;
import java.util.Map;
import java.util.Scanner;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Answers each line of input. "/bad NOTE" rates the last answer, and "/night" learns. */
@SpringBootApplication
public class Assistant implements CommandLineRunner {
  private static final String TENANT = "me";

  private final ChatClient chat;
  private final SkilloptFactory factory;
  private final SkilloptNights nights;
  private Map<String, Object> last = Map.of();

  Assistant(
      ChatClient.Builder builder,
      SkilloptAdvisor advisor,
      SkilloptFactory factory,
      SkilloptNights nights) {
    chat =
        builder.defaultSystem("You help with a web shop's code.").defaultAdvisors(advisor).build();
    this.factory = factory;
    this.nights = nights;
  }

  public static void main(String[] arguments) {
    System.exit(SpringApplication.exit(SpringApplication.run(Assistant.class, arguments)));
  }

  @Override
  public void run(String... arguments) throws IOException, InterruptedException {
    try (Skillopt skillopt = factory.open(TENANT);
        Scanner input = new Scanner(System.in)) {
      while (input.hasNextLine()) {
        String line = input.nextLine();
        if (line.equals("/night")) {
          System.out.println("Learned " + nights.run(TENANT).acceptedRules().values());
        } else if (line.startsWith("/bad")
            && last.get(SkilloptAdvisor.TURN) instanceof String turn) {
          String session = (String) last.get(SkilloptAdvisor.SESSION);
          skillopt.record(session, turn, Feedback.negative(line.substring(4).strip()));
        } else if (!line.isBlank()) {
          System.out.println(answer(skillopt, line));
        }
      }
    }
  }

  private String answer(Skillopt skillopt, String message) {
    ChatClientResponse response =
        chat.prompt()
            .user(message)
            .advisors(advisor -> advisor.param(SkilloptAdvisor.TENANT, TENANT))
            .toolCallbacks(OperationTools.reading(skillopt))
            .call()
            .chatClientResponse();
    last = response.context();
    return response.chatResponse().getResult().getOutput().getText();
  }
}
