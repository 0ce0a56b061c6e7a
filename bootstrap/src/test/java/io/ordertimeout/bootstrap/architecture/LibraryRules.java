package io.ordertimeout.bootstrap.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import java.util.concurrent.DelayQueue;

/** Each library has one home. */
final class LibraryRules {
    static final DescribedPredicate<JavaClass> ACTUATOR = resideInAnyPackage(
            "io.micrometer..", "org.springframework.boot.health..", "org.springframework.boot.actuate.health");

    @ArchTest
    static final ArchRule LETTUCE_STAYS_IN_ITS_ADAPTER =
            onlyIn(resideInAnyPackage("io.lettuce..", "io.netty.."), "..adapter.redis..");

    @ArchTest
    static final ArchRule SQL_STAYS_IN_ITS_ADAPTER = onlyIn(
            resideInAnyPackage("org.apache.ibatis..", "java.sql..", "org.springframework.jdbc..", "com.zaxxer.."),
            "..adapter.persistence..",
            "..spring.transaction..",
            "..spring.routing..",
            "..ordertimeout.bootstrap",
            "..bootstrap.settings");

    @ArchTest
    static final ArchRule SPRING_MVC_STAYS_IN_ITS_ADAPTER = noClasses()
            .that()
            .resideOutsideOfPackages("..adapter.web.api..", "..adapter.web.dashboard..")
            .and(DescribedPredicate.not(Packages.EMBEDDED_DASHBOARD))
            .should()
            .dependOnClassesThat(resideInAnyPackage("org.springframework.web..", "jakarta.servlet.."))
            .because("the rest runs in a shop that has no web server");

    @ArchTest
    static final ArchRule THE_HTTP_CLIENT_STAYS_IN_ITS_ADAPTER =
            onlyIn(resideInAnyPackage("org.apache.hc..", "java.net.http.."), "..adapter.web.client..");

    @ArchTest
    static final ArchRule DELAY_QUEUE_STAYS_IN_ITS_ADAPTER =
            onlyIn(assignableTo(DelayQueue.class), "..adapter.delayqueue..");

    @ArchTest
    static final ArchRule ACTUATOR_STAYS_IN_MONITORING =
            onlyIn(ACTUATOR, "..spring.monitoring..", "..adapter.web.api.metrics..");

    @ArchTest
    static final ArchRule H2_INTERNALS_STAY_IN_ONE_CLASS = noClasses()
            .that()
            .haveNameNotMatching(".*\\.adapter\\.persistence\\..*\\bEmbedded(Durability|Compaction)(\\$.*)?")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.h2..")
            .because("they can change with any release of H2");

    private LibraryRules() {}

    private static ArchRule onlyIn(DescribedPredicate<JavaClass> library, String... homes) {
        return noClasses()
                .that()
                .resideOutsideOfPackages(homes)
                .should()
                .dependOnClassesThat(library)
                .because("replacing a library should touch one package");
    }
}
