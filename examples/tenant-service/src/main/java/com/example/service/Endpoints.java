package com.example.service;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import io.skillopt.AuditedRule;
import io.skillopt.Offer;
import io.skillopt.Skillopt;
import io.skillopt.api.state.StateStore;
import io.skillopt.spring.SkilloptAdvisor;
import io.skillopt.spring.SkilloptFactory;
import java.io.IOException;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The tenant is in the path for brevity. A real service takes it from the authenticated caller. */
@RestController
class Endpoints {
  record View(List<String> rules, List<Offer> offers, List<String> facts) {}

  private final ChatClient chat;
  private final SkilloptFactory factory;
  private final StateStore store;
  private final SchedulerClient scheduler;

  Endpoints(
      ChatClient.Builder builder,
      SkilloptAdvisor advisor,
      SkilloptFactory factory,
      StateStore store,
      SchedulerClient scheduler) {
    chat = builder.defaultAdvisors(advisor).build();
    this.factory = factory;
    this.store = store;
    this.scheduler = scheduler;
  }

  @PostMapping("/tenants/{tenant}/chats/{session}")
  String chat(
      @PathVariable String tenant, @PathVariable String session, @RequestBody String message) {
    return chat.prompt()
        .user(message)
        .advisors(
            a -> a.param(SkilloptAdvisor.TENANT, tenant).param(SkilloptAdvisor.SESSION, session))
        .call()
        .content();
  }

  @PutMapping("/tenants/{tenant}/facts/{topic}")
  void remember(@PathVariable String tenant, @PathVariable String topic, @RequestBody String fact)
      throws IOException, InterruptedException {
    try (Skillopt skillopt = factory.open(tenant)) {
      skillopt.memory().writeFact(topic, fact, "The tenant entered it.");
    }
  }

  @GetMapping("/tenants/{tenant}")
  View view(@PathVariable String tenant) throws IOException, InterruptedException {
    try (Skillopt skillopt = factory.open(tenant)) {
      return new View(
          skillopt.audit().stream().map(AuditedRule::text).toList(),
          skillopt.offers(),
          skillopt.memory().facts());
    }
  }

  /** Starts every tenant's night now. */
  @PostMapping("/nights")
  void nights() {
    Nights.scheduleAll(store, scheduler);
  }
}
