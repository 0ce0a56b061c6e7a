package io.ordertimeout.bootstrap.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A rule that cannot fail protects nothing. Each must find its offenders among the classes under {@code wrong}. */
class ArchitectureRulesTest {
    private static final JavaClasses WRONG = new ClassFileImporter().importPackages("wrong.ordertimeout");
    private static final Map<String, List<String>> OFFENDERS = Map.ofEntries(
            Map.entry("DOMAIN_USES_THE_JDK_ALONE", List.of("UsesSpring", "UsesSql", "UsesTheApplication")),
            Map.entry("APPLICATION_ADDS_THE_DOMAIN_AND_LOGGING", List.of("UsesAnAdapter", "UsesHttp")),
            Map.entry("ADAPTERS_DO_NOT_KNOW_EACH_OTHER", List.of("UsesAnotherAdapter", "UsesAnAdapterModule")),
            Map.entry("STARTER_ADAPTERS_DO_NOT_KNOW_THE_WIRING", List.of("UsesTheEngine")),
            Map.entry("ADAPTERS_ARE_PUBLIC_ONLY_WHERE_ANOTHER_PACKAGE_NEEDS_THEM", List.of("NeedlesslyPublic")),
            Map.entry("ADAPTERS_DO_NOT_KNOW_THE_STARTER", List.of("UsesTheStarter")),
            Map.entry("STARTER_BRINGS_NO_WEB_STACK", List.of("UsesTheWebAdapter", "UsesJackson3", "UsesAWebServer")),
            Map.entry("THE_DASHBOARD_NEEDS_ONLY_SPRING_MVC", List.of("UsesSpringSecurity", "UsesTheJarsClient")),
            Map.entry("STARTER_API_SHOWS_NO_OTHER_MODULE", List.of("returnsOrders", "TakesAStore")),
            Map.entry("NOTHING_USES_BOOTSTRAP_OR_COMPARE", List.of("UsesBootstrap", "UsesCompare")),
            Map.entry("NO_PACKAGE_CYCLES", List.of("UsesTheApplication")),
            Map.entry("LETTUCE_STAYS_IN_ITS_ADAPTER", List.of("UsesLettuce")),
            Map.entry("SQL_STAYS_IN_ITS_ADAPTER", List.of("UsesMyBatis", "UsesSql")),
            Map.entry("SPRING_MVC_STAYS_IN_ITS_ADAPTER", List.of("LeakyController")),
            Map.entry("THE_HTTP_CLIENT_STAYS_IN_ITS_ADAPTER", List.of("UsesHttp")),
            Map.entry("DELAY_QUEUE_STAYS_IN_ITS_ADAPTER", List.of("UsesDelayQueue")),
            Map.entry("ACTUATOR_STAYS_IN_MONITORING", List.of("UsesMicrometer")),
            Map.entry("H2_INTERNALS_STAY_IN_ONE_CLASS", List.of("UsesH2")),
            Map.entry(
                    "ADAPTERS_CALL_USE_CASES_THROUGH_INBOUND_PORTS",
                    List.of("CallsAnUnmarkedUseCase", "CallsItThroughAnother", "CallsItFromTheStarter")),
            Map.entry("WHAT_ADAPTERS_IMPLEMENT_IS_AN_OUTBOUND_PORT", List.of("UnmarkedPort")),
            Map.entry("PORTS_HAVE_NO_DEFAULT_METHODS", List.of("decidesByDefault")),
            Map.entry("BACKENDS_ARE_ADAPTERS", List.of("MisplacedBackend")),
            Map.entry("BACKENDS_ARE_NOT_PUBLIC", List.of("PublicBackend")),
            Map.entry("CONTROLLERS_USE_NO_OUTBOUND_PORT", List.of("LeakyController.store")),
            Map.entry("CONTROLLERS_EXPOSE_NO_ENTITIES", List.of("returnsOrders", "takesATimer")),
            Map.entry("TIME_COMES_FROM_THE_INJECTED_CLOCK", List.of("Instant.now", "currentTimeMillis", "systemUTC")),
            Map.entry("THE_DOMAIN_STARTS_NO_THREAD", List.of("StartsAThread", "UsesAPool")),
            Map.entry("NO_FIELD_INJECTION", List.of("LeakyController.store")));

    static Stream<Field> rules() {
        return Stream.of(ModuleRules.class, LibraryRules.class, PortRules.class, CodingRules.class)
                .flatMap(rules -> Stream.of(rules.getDeclaredFields()))
                .filter(field -> field.getType() == ArchRule.class);
    }

    @ParameterizedTest
    @MethodSource("rules")
    void rejectsItsOffenders(Field rule) throws IllegalAccessException {
        assertThat(OFFENDERS).as("every rule needs a wrong fixture").containsKey(rule.getName());

        String report = String.join(
                "\n",
                ((ArchRule) rule.get(null)).evaluate(WRONG).getFailureReport().getDetails());

        assertThat(report).contains(OFFENDERS.get(rule.getName()));
    }
}
