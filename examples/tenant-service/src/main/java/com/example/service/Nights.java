package com.example.service;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.FailureHandler.MaxRetriesFailureHandler;
import com.github.kagkarlsson.scheduler.task.FailureHandler.OnFailureRetryLater;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import io.skillopt.api.state.StateStore;
import io.skillopt.spring.SkilloptNights;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Gives each tenant's night to db-scheduler, which shares the nights among the replicas and starts
 * those of a dead replica again.
 */
@Configuration(proxyBeanMethods = false)
class Nights {
  private static final TaskDescriptor<Void> ALL = TaskDescriptor.of("all-nights");
  private static final TaskDescriptor<Void> ONE = TaskDescriptor.of("night");

  @Bean
  RecurringTask<Void> allNights(StateStore store) {
    return Tasks.recurring(ALL, Schedules.daily(LocalTime.of(3, 17)))
        .execute((task, context) -> scheduleAll(store, context.getSchedulerClient()));
  }

  @Bean
  OneTimeTask<Void> night(SkilloptNights nights) {
    return Tasks.oneTime(ONE)
        .onFailure(
            new MaxRetriesFailureHandler<>(3, new OnFailureRetryLater<>(Duration.ofMinutes(10))))
        .execute((task, context) -> run(nights, task.getId()));
  }

  static void scheduleAll(StateStore store, SchedulerClient scheduler) {
    try {
      for (String tenant : store.tenants()) {
        scheduler.scheduleIfNotExists(ONE.instance(tenant).scheduledTo(Instant.now()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(SkilloptNights nights, String tenant) {
    try {
      nights.run(tenant);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the night was interrupted", e);
    }
  }
}
