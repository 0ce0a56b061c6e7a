package io.ordertimeout.bootstrap.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.CanBeAnnotated.Predicates.annotatedWith;
import static com.tngtech.archunit.lang.conditions.ArchConditions.have;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static io.ordertimeout.bootstrap.architecture.Packages.ADAPTERS;
import static io.ordertimeout.bootstrap.architecture.Packages.CORE;
import static io.ordertimeout.bootstrap.architecture.Packages.DOMAIN;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.HashSet;
import java.util.Set;
import org.springframework.stereotype.Controller;

/** How the adapters and the core meet. */
final class PortRules {
    /** A core class that works through an outbound port, its own or a collaborator's. Values and helpers have none. */
    private static final DescribedPredicate<JavaClass> USE_CASE =
            CORE.and(describe("hold an outbound port", type -> holdsAPort(type, new HashSet<>())));

    @ArchTest
    static final ArchRule ADAPTERS_CALL_USE_CASES_THROUGH_INBOUND_PORTS = noClasses()
            .that(ADAPTERS)
            .should()
            .dependOnClassesThat(USE_CASE.and(not(annotatedWith(InboundPort.class))))
            .because("the marked classes are all that the core offers");

    @ArchTest
    static final ArchRule WHAT_ADAPTERS_IMPLEMENT_IS_AN_OUTBOUND_PORT = classes()
            .that(CORE)
            .and()
            .areInterfaces()
            .and(describe(
                    "are implemented by an adapter",
                    (JavaClass type) -> type.getAllSubclasses().stream().anyMatch(ADAPTERS)))
            .should()
            .beAnnotatedWith(OutboundPort.class)
            .because("the marked interfaces are all that the core needs");

    @ArchTest
    static final ArchRule PORTS_HAVE_NO_DEFAULT_METHODS = methods()
            .that()
            .areDeclaredInClassesThat(describe(
                    "are port interfaces",
                    (JavaClass type) -> type.isInterface()
                            && (type.isAnnotatedWith(InboundPort.class) || type.isAnnotatedWith(OutboundPort.class))))
            .and()
            .areNotStatic()
            .should()
            .haveModifier(JavaModifier.ABSTRACT)
            .because("logic belongs in a use case, where no adapter can replace it");

    @ArchTest
    static final ArchRule BACKENDS_ARE_ADAPTERS = classes()
            .that()
            .implement(TimeoutPort.class)
            .should()
            .resideInAPackage(Packages.ADAPTER_MODULES)
            .because("how a deadline is noticed is a detail");

    @ArchTest
    static final ArchRule BACKENDS_ARE_NOT_PUBLIC = classes()
            .that()
            .implement(TimeoutPort.class)
            .should()
            .notBePublic()
            .because("nobody should need more of one than the port");

    @ArchTest
    static final ArchRule ADAPTERS_ARE_PUBLIC_ONLY_WHERE_ANOTHER_PACKAGE_NEEDS_THEM = noClasses()
            .that(ADAPTERS)
            .and()
            .areTopLevelClasses()
            // Neither a lambda nor a constant leaves a trace in its user's class file.
            .and()
            .areNotInterfaces()
            .and()
            .doNotHaveSimpleName("Schemas")
            .and(describe(
                    "only their own package uses",
                    (JavaClass type) -> type.getDirectDependenciesToSelf().stream()
                            .allMatch(
                                    use -> use.getOriginClass().getPackageName().equals(type.getPackageName()))))
            .should()
            .bePublic()
            .because("what is package-private can be changed after reading one package");

    @ArchTest
    static final ArchRule CONTROLLERS_USE_NO_OUTBOUND_PORT = noClasses()
            .that()
            .areMetaAnnotatedWith(Controller.class)
            .should()
            .dependOnClassesThat()
            .areAnnotatedWith(OutboundPort.class)
            .because("a change made past a use case would schedule no alarm");

    @ArchTest
    static final ArchRule CONTROLLERS_EXPOSE_NO_ENTITIES = noMethods()
            .that()
            .areDeclaredInClassesThat()
            .areMetaAnnotatedWith(Controller.class)
            .and()
            .areNotPrivate()
            .should(have(Signatures.mentioning(resideInAPackage(DOMAIN))))
            .because("the wire format is a promise, and the domain must be free to change");

    private PortRules() {}

    private static boolean holdsAPort(JavaClass type, Set<JavaClass> seen) {
        return seen.add(type)
                && type.getFields().stream()
                        .flatMap(field -> field.getType().getAllInvolvedRawTypes().stream())
                        .filter(CORE)
                        .anyMatch(held -> held.isAnnotatedWith(OutboundPort.class) || holdsAPort(held, seen));
    }
}
