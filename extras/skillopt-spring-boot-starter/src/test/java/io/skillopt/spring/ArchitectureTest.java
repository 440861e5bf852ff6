package io.skillopt.spring;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void usesOnlyThePublicFacade() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal..", "io.skillopt.support..")
        .check(new ClassFileImporter().importPackages(getClass().getPackageName()));
  }
}
