package io.ordertimeout.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.monitoring.OrderTimeoutHealthAutoConfiguration;
import io.ordertimeout.spring.monitoring.OrderTimeoutMetricsAutoConfiguration;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;

class OrderTimeoutAutoConfigurationTest {
    private final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";

    private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

    @Test
    void cancelsAnUnpaidOrderWithNoSettingAndTellsTheListenerBeans() {
        Queue<Change<?>> committed = new ConcurrentLinkedQueue<>();

        application().withBean(ChangeListener.class, () -> committed::addAll).run(context -> {
            context.getBean(OrderTimeoutEngine.class)
                    .useCases()
                    .placeOrders()
                    .place(List.of(SampleOrders.terms("A1", Duration.ofMillis(50))));

            await().until(() -> committed.stream()
                    .anyMatch(change ->
                            change.after() instanceof Order order && order.status() == OrderStatus.CANCELLED));
            assertThat(context.getBean(OrderTimeoutEngine.class)
                            .useCases()
                            .readStatus()
                            .status()
                            .backend())
                    .isEqualTo("delay-queue");
        });
    }

    @Test
    void leavesTheApplicationsBeansAndPropertiesAlone() {
        application()
                .withPropertyValues("order.timeout.minutes=30")
                .withBean("clock", Clock.class, Clock::systemUTC)
                .run(context -> {
                    assertThat(context).hasSingleBean(Clock.class);
                    assertThat(context.getBeanDefinitionNames())
                            .filteredOn(name ->
                                    isFromABeanMethod(context.getBeanFactory().getBeanDefinition(name)))
                            .isNotEmpty()
                            .allMatch(name -> name.startsWith("orderTimeout")
                                    || name.matches("timeouts(Liveness)?HealthIndicator"));
                });
    }

    @Test
    void startsAfterTheShopsExecutorsAndBeforeAWebServer() {
        application()
                .run(context -> assertThat(
                                context.getBean(OrderTimeoutEngine.class).getPhase())
                        .isGreaterThan(new ThreadPoolTaskExecutor().getPhase())
                        // Spring Boot starts its web server in this phase or a later one.
                        .isLessThan(SmartLifecycle.DEFAULT_PHASE - 2048));
    }

    @Test
    void closingTheContextEndsItsThreads() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        application().run(context -> assertThat(context).hasNotFailed());

        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(
                        thread -> !before.contains(thread) && !thread.getName().startsWith("awaitility"))
                .isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"webhooks.shop", "payment-check"})
    void refusesAnEndpointThatNoClientCouldCall(String section) {
        application()
                .withPropertyValues(endpoint(section))
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining(
                                "order-timeout." + section + " names a URL, and only the order-timeout jar calls one"));
    }

    @Test
    void refusesARedisUrlWithoutLettuce() {
        application()
                .withClassLoader(new FilteredClassLoader("io.lettuce"))
                .withPropertyValues("order-timeout.redis.url=redis://127.0.0.1:1")
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("order-timeout.redis.url needs io.lettuce:lettuce-core"));
    }

    @Test
    void aWrongSettingStopsTheStartBeforeTheDatabaseIsMade() {
        application()
                .withPropertyValues("order-timeout.retention=30")
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageStartingWith("order-timeout.retention must be a duration"));

        assertThat(new JdbcTemplate(new DriverManagerDataSource(url)).queryForList("SHOW TABLES"))
                .isEmpty();
    }

    @Test
    void healthAndMetricsJoinAnActuator() {
        application().withBean(SimpleMeterRegistry.class).run(context -> {
            context.getBean(OrderTimeoutEngine.class)
                    .useCases()
                    .placeOrders()
                    .place(List.of(SampleOrders.terms("A1", Duration.ofHours(1))));

            assertThat(context.getBean("timeoutsHealthIndicator", HealthIndicator.class)
                            .health()
                            .getStatus()
                            .getCode())
                    .isEqualTo("UP");
            assertThat(context.getBean(SimpleMeterRegistry.class)
                            .get("order_timeout.orders.placed")
                            .counter()
                            .count())
                    .isEqualTo(1);
        });
    }

    @Test
    void eachHealthReasonIsAGauge() {
        application().withBean(SimpleMeterRegistry.class).run(context -> {
            SimpleMeterRegistry registry = context.getBean(SimpleMeterRegistry.class);
            context.getBeansOfType(MeterBinder.class).values().forEach(binder -> binder.bindTo(registry));
            Gauge paused = registry.get("order_timeout.health.issues")
                    .tag("reason", "paused")
                    .gauge();
            assertThat(paused.value()).isZero();

            context.getBean(OrderTimeouts.class).pause();

            await().until(() -> paused.value() == 1);
        });
    }

    @Test
    void startsWithoutAnActuator() {
        application()
                .withClassLoader(new FilteredClassLoader("io.micrometer.core", "org.springframework.boot.health"))
                .run(context -> assertThat(context)
                        .hasSingleBean(OrderTimeouts.class)
                        .doesNotHaveBean(HealthIndicator.class)
                        .doesNotHaveBean(MeterBinder.class));
    }

    private ApplicationContextRunner application() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        OrderTimeoutAutoConfiguration.class,
                        OrderTimeoutHealthAutoConfiguration.class,
                        OrderTimeoutMetricsAutoConfiguration.class))
                .withBean(
                        PlatformTransactionManager.class,
                        () -> new JdbcTransactionManager(new DriverManagerDataSource(url)));
    }

    private static String[] endpoint(String section) {
        return new String[] {
            "order-timeout." + section + ".url=http://127.0.0.1:1/unused",
            "order-timeout." + section + ".secret=" + SECRET
        };
    }

    private static boolean isFromABeanMethod(BeanDefinition bean) {
        return bean.getFactoryBeanName() != null && bean.getFactoryBeanName().startsWith("io.ordertimeout");
    }
}
