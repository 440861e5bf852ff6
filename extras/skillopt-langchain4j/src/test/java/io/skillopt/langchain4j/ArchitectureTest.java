package io.skillopt.langchain4j;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.skillopt.support.HttpFailures;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void usesOnlyThePublicFacadeAndTheSharedReadingOfHttpErrors() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("..internal..", "io.skillopt.support..")
                .and(not(equivalentTo(HttpFailures.class))))
        .check(new ClassFileImporter().importPackages(getClass().getPackageName()));
  }
}
