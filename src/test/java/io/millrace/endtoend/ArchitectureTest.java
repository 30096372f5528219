package io.millrace.endtoend;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .withImportOption(location -> !location.contains("io/millrace/rig/"))
            .importPackages("io.millrace");
    private static final String[] CORE = packages(
            "model",
            "leg",
            "config",
            "problem",
            "stored",
            "fold",
            "state",
            "parking",
            "step",
            "checkpoint",
            "combined",
            "reading");
    private static final String[] ADAPTERS = packages(
            "jdbc",
            "postgresql",
            "mysql",
            "debezium",
            "sqlite",
            "polling",
            "duckdb",
            "jms",
            "ibmmq",
            "messages",
            "http",
            "camel",
            "files",
            "listener",
            "transform",
            "mail",
            "alert",
            "salesforce");
    private static final String[] RUNTIME = packages("engine", "compare", "console", "host", "cli");

    @Test
    void coreKnowsNoOtherModuleAndNoOutsideSystem() {
        String[] allowed = Stream.concat(
                        Stream.of(CORE),
                        Stream.of("java..", "com.fasterxml.jackson..", "org.slf4j..", "org.jspecify..", ""))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandGathersAdapters() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ADAPTERS)
                .and()
                .resideOutsideOfPackage("io.millrace.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ADAPTERS)
                .check(PRODUCT);
    }

    @Test
    void nothingDependsOnTheRuntime() {
        noClasses()
                .that()
                .resideOutsideOfPackages(RUNTIME)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(RUNTIME)
                .check(PRODUCT);
    }

    @Test
    void nothingUsesJavaSerialization() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java.io.ObjectInputStream|jakarta.jms.ObjectMessage")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsCheckedForNullness() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.isAnnotatedWith("jakarta.xml.bind.annotation.XmlType"))
                        .map(type -> type.getPackage())
                        .filter(inPackage -> !inPackage.isAnnotatedWith(NullMarked.class)
                                && !inPackage.isAnnotatedWith("jakarta.xml.bind.annotation.XmlSchema"))
                        .map(inPackage -> inPackage.getName())
                        .distinct())
                .isEmpty();
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "io.millrace." + name + "..").toArray(String[]::new);
    }
}
