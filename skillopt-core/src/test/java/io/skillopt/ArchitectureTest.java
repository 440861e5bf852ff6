package io.skillopt;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds core to the order in {@code docs/architecture.md}. */
class ArchitectureTest {
  private static final List<String> ORDER =
      List.of(
          "domain",
          "settings",
          "store",
          "llm",
          "documents",
          "harvest",
          "mine",
          "watch",
          "evaluate",
          "learn",
          "adopt",
          "report",
          "peer",
          "schedule",
          "night",
          "app",
          "commands");
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.skillopt.internal");

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> "io.skillopt.internal." + name + "..").toArray(String[]::new);
  }

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    classes().should().resideInAnyPackage(packages(ORDER)).check(CORE);
    for (int i = 1; i < ORDER.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(ORDER.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(ORDER.subList(i, i + 1)))
          .check(CORE);
    }
    noClasses().should().dependOnClassesThat().resideInAPackage("io.skillopt").check(CORE);
  }

  @Test
  void aStageTakesItsOptionsAndNeverReadsASetting() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("settings", "schedule", "app", "commands")))
        .and()
        .areNotAssignableTo(Provider.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Context.class, Keys.class, Settings.class)
        .check(CORE);
  }
}
