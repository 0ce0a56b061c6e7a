package io.ordertimeout.bootstrap.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasModifiers.Predicates.modifier;
import static com.tngtech.archunit.lang.conditions.ArchConditions.have;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noCodeUnits;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.ordertimeout.bootstrap.architecture.Packages.ADAPTERS;
import static io.ordertimeout.bootstrap.architecture.Packages.APPLICATION;
import static io.ordertimeout.bootstrap.architecture.Packages.BOOTSTRAP;
import static io.ordertimeout.bootstrap.architecture.Packages.COMPARE;
import static io.ordertimeout.bootstrap.architecture.Packages.CORE;
import static io.ordertimeout.bootstrap.architecture.Packages.DOMAIN;
import static io.ordertimeout.bootstrap.architecture.Packages.STARTER;
import static io.ordertimeout.bootstrap.architecture.Packages.STARTER_API;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.net.URI;

/** Which module may use what. The rules are allow-lists where they can be, so a new library is covered unnamed. */
final class ModuleRules {
    private static final DescribedPredicate<JavaClass> PLAIN_JAVA = resideInAnyPackage(
                    "java.lang..",
                    "java.nio.charset..",
                    "java.math..",
                    "java.time..",
                    "java.util..",
                    "org.jspecify.annotations")
            .as("plain Java");
    private static final DescribedPredicate<JavaClass> IN_EVERY_SPRING_BOOT = resideInAnyPackage(
            "java..",
            "javax.sql",
            "org.jspecify.annotations",
            "org.slf4j",
            "com.fasterxml.jackson..",
            "org.springframework.aop..",
            "org.springframework.beans..",
            "org.springframework.context..",
            "org.springframework.core..",
            "org.springframework.dao",
            "org.springframework.objenesis",
            "org.springframework.scheduling.annotation",
            "org.springframework.transaction..",
            "org.springframework.jdbc..",
            "org.springframework.util..",
            "org.springframework.boot",
            "org.springframework.boot.autoconfigure..",
            "org.springframework.boot.context..",
            "org.springframework.boot.convert",
            "org.springframework.boot.sql.init.dependency");

    private static final DescribedPredicate<JavaClass> RUNS_UNDER_THE_DASHBOARD = resideInAnyPackage(
                    "..adapter.web.api.(controller|problem|request)", "..adapter.web.dashboard", "..adapter.web.json")
            .or(JavaClass.Predicates.simpleName("WriteAccess"))
            .or(JavaClass.Predicates.simpleName("ApiConfiguration"));

    @ArchTest
    static final ArchRule DOMAIN_USES_THE_JDK_ALONE = classes()
            .that()
            .resideInAPackage(DOMAIN)
            .should()
            .onlyDependOnClassesThat(PLAIN_JAVA.or(resideInAPackage(DOMAIN)))
            .because("the rules of an order outlive any framework, database or protocol");

    @ArchTest
    static final ArchRule APPLICATION_ADDS_THE_DOMAIN_AND_LOGGING = classes()
            .that()
            .resideInAPackage(APPLICATION)
            .should()
            .onlyDependOnClassesThat(PLAIN_JAVA
                    .or(resideInAnyPackage(APPLICATION, DOMAIN, "org.slf4j"))
                    .or(assignableTo(URI.class)))
            .because("use cases reach the world only through ports");

    @ArchTest
    static final ArchRule ADAPTERS_DO_NOT_KNOW_EACH_OTHER = slices().assignedFrom(new EachAdapter())
            .should()
            .notDependOnEachOther()
            .because("each can be replaced alone");

    @ArchTest
    static final ArchRule ADAPTERS_DO_NOT_KNOW_THE_STARTER = noClasses()
            .that()
            .resideInAPackage(Packages.ADAPTER_MODULES)
            .should()
            .dependOnClassesThat()
            .resideInAPackage(STARTER)
            .because("the starter plugs them in, and another wiring could");

    @ArchTest
    static final ArchRule STARTER_ADAPTERS_DO_NOT_KNOW_THE_WIRING = noClasses()
            .that(Packages.STARTER_ADAPTERS)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("..spring.engine..", "..spring.autoconfigure..", "..spring.monitoring..")
            .because("the engine plugs them in, as it does every other adapter");

    @ArchTest
    static final ArchRule STARTER_BRINGS_NO_WEB_STACK = classes()
            .that()
            .resideInAPackage(STARTER)
            .and(not(Packages.EMBEDDED_DASHBOARD))
            .and()
            // Loaded only in an application that has Jackson 3.
            .doNotHaveSimpleName("Jackson3TreeReader")
            .should()
            .onlyDependOnClassesThat(IN_EVERY_SPRING_BOOT
                    .or(LibraryRules.ACTUATOR)
                    .or(CORE)
                    .or(resideInAPackage(STARTER).and(not(Packages.EMBEDDED_DASHBOARD)))
                    .or(ADAPTERS.and(not(resideInAPackage("..adapter.web..")))))
            .because(
                    "it runs inside a shop's application, which has its own web server and its own version of Spring Boot");

    @ArchTest
    static final ArchRule THE_DASHBOARD_NEEDS_ONLY_SPRING_MVC = classes()
            .that(Packages.EMBEDDED_DASHBOARD.or(RUNS_UNDER_THE_DASHBOARD))
            .should()
            .onlyDependOnClassesThat(IN_EVERY_SPRING_BOOT
                    .or(CORE)
                    .or(resideInAnyPackage(
                            STARTER,
                            "jakarta.servlet..",
                            "org.springframework.web..",
                            "org.springframework.http..",
                            "org.springframework.format..",
                            "org.springframework.stereotype",
                            "org.springframework.validation..",
                            "com.ethlo.time.."))
                    .or(RUNS_UNDER_THE_DASHBOARD)
                    // The JVM passes over an annotation whose class is missing.
                    .or(resideInAnyPackage("io.swagger.v3.oas.annotations..", "org.springdoc.core.annotations")))
            .because("a shop that mounts it may have no Tomcat, Spring Security, springdoc, Micrometer or Jackson 3");

    @ArchTest
    static final ArchRule STARTER_API_SHOWS_NO_OTHER_MODULE = noCodeUnits()
            .that()
            .areDeclaredInClassesThat(resideInAPackage(STARTER_API).and(modifier(JavaModifier.PUBLIC)))
            .and()
            .arePublic()
            .should(have(Signatures.mentioning(
                    resideInAPackage("..ordertimeout..").and(not(resideInAPackage(STARTER_API))))))
            .allowEmptyShould(true)
            .because("a shop compiles against it, and the other modules must be free to change");

    @ArchTest
    static final ArchRule NOTHING_USES_BOOTSTRAP_OR_COMPARE = noClasses()
            .that()
            .resideOutsideOfPackage(BOOTSTRAP)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(BOOTSTRAP, COMPARE)
            .because("they are programs made of the other modules");

    @ArchTest
    static final ArchRule NO_PACKAGE_CYCLES = slices().matching("..ordertimeout.(**)")
            .should()
            .beFreeOfCycles()
            .because("a package can then be read after those that it uses");

    private ModuleRules() {}

    private static final class EachAdapter implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            return ADAPTERS.test(type)
                    ? SliceIdentifier.of(
                            type.getPackageName().replaceFirst(".*\\.ordertimeout\\.(\\w+\\.\\w+).*", "$1"))
                    : SliceIdentifier.ignore();
        }

        @Override
        public String getDescription() {
            return "each adapter";
        }
    }
}
