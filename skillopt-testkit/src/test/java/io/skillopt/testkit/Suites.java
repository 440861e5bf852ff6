package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs a suite from inside a test. */
final class Suites {
  private Suites() {}

  /** Returns the names of the suite's tests that fail. */
  static List<String> failures(Class<?> suite) {
    return failures(DiscoverySelectors.selectClass(suite));
  }

  /** Returns whether one test, which takes a folder, fails. */
  static boolean fails(Class<?> suite, String test) {
    return failures(DiscoverySelectors.selectMethod(suite, test, Path.class)).equals(List.of(test));
  }

  private static List<String> failures(DiscoverySelector tests) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(tests)
                .configurationParameter("jqwik.database", "")
                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                .configurationParameter("jqwik.shrinking.default", "OFF")
                .configurationParameter("jqwik.tries.default", "200")
                .build(),
            listener);
    assertThat(listener.getSummary().getTestsStartedCount()).isPositive();
    return listener.getSummary().getFailures().stream()
        .map(failure -> (MethodSource) failure.getTestIdentifier().getSource().orElseThrow())
        .map(MethodSource::getMethodName)
        .toList();
  }
}
