package io.skillopt.spring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.state.StateStore;
import io.skillopt.store.jdbc.JdbcMemoryStore;
import io.skillopt.store.jdbc.JdbcStateStore;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Makes skillopt's beans. Each gives way to one of the application's own. */
@AutoConfiguration(
    afterName = {
      "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration", // Boot 3
      "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration" // Boot 4
    })
@ConditionalOnProperty(name = "skillopt.enabled", matchIfMissing = true)
@EnableConfigurationProperties(SkilloptProperties.class)
public final class SkilloptAutoConfiguration {
  SkilloptAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean(SkilloptFactory.class)
  BeanSkilloptFactory skilloptFactory(ApplicationContext context, SkilloptProperties properties) {
    return new BeanSkilloptFactory(
        context, properties, Objects.requireNonNull(context.getClassLoader()));
  }

  @Bean
  @ConditionalOnMissingBean
  SkilloptNights skilloptNights(SkilloptFactory factory, ObjectProvider<MeterRegistry> meters) {
    return new SkilloptNights(factory, meters.getIfUnique(() -> Metrics.globalRegistry));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JdbcStateStore.class)
  @ConditionalOnSingleCandidate(DataSource.class)
  @ConditionalOnProperty(name = "skillopt.jdbc.enabled", matchIfMissing = true)
  static final class Jdbc {
    @Bean
    @ConditionalOnMissingBean
    StateStore skilloptStateStore(DataSource dataSource) {
      return new JdbcStateStore(dataSource);
    }

    @Bean
    @ConditionalOnMissingBean
    MemoryStore skilloptMemoryStore(DataSource dataSource) {
      return new JdbcMemoryStore(dataSource);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ChatModel.class)
  static final class Model {
    @Bean
    BeanSkilloptFactory.DefaultBackend skilloptDefaultBackend(ObjectProvider<ChatModel> models) {
      return () -> Optional.ofNullable(models.getIfAvailable()).map(ChatModelBackend::new);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ChatClient.class)
  static final class Client {
    @Bean
    @ConditionalOnMissingBean
    SkilloptAdvisor skilloptAdvisor(SkilloptFactory factory) {
      return new SkilloptAdvisor(factory);
    }
  }
}
