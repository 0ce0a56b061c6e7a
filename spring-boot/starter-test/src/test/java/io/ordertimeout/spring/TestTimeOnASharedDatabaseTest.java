package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.TestContextManager;

/** A test whose database is also a real shop's, or another test context's. */
class TestTimeOnASharedDatabaseTest {
    private static final String URL_OF_CACHED_CONTEXTS =
            "spring.datasource.url=jdbc:h2:mem:cached-contexts;DB_CLOSE_DELAY=-1";

    private final String url = "spring.datasource.url=jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";

    @EnableAutoConfiguration
    static class Application {
        final Queue<String> handled = new ConcurrentLinkedQueue<>();

        @OnOrderCancelled
        void cancelled(String id) {
            handled.add(id);
        }

        @OnTimer("fails")
        void fails(String key) {
            handled.add("timer " + key);
            throw new IllegalStateException("as the test asks");
        }
    }

    @AutoConfigureTestTime
    static class StoppedTime {}

    @SpringBootTest(classes = Application.class, properties = URL_OF_CACHED_CONTEXTS)
    static class EarlierTestClass {}

    @SpringBootTest(classes = Application.class, properties = URL_OF_CACHED_CONTEXTS)
    @AutoConfigureTestTime
    static class RunningTestClass {}

    @Test
    void advanceThrowsWhileARealShopRunsAndTheTestTakesNoneOfItsEvents() {
        try (ConfigurableApplicationContext shop = start(Application.class);
                ConfigurableApplicationContext test = start(Application.class, StoppedTime.class)) {
            OrderTimeouts timeouts = shop.getBean(OrderTimeouts.class);
            timeouts.place(NewOrder.of("real").timeout(Duration.ofHours(1)));
            timeouts.place(NewOrder.of("cancelled"));
            test.getBean(OrderTimeouts.class).cancel("cancelled");

            assertThatThrownBy(() -> test.getBean(TestTime.class).advance(Duration.ofHours(2)))
                    .hasMessageContaining("Give the test a database of its own");

            assertThat(timeouts.find("real").orElseThrow().status()).isEqualTo(OrderInfo.Status.PENDING);
            await().until(() -> shop.getBean(Application.class).handled.contains("cancelled"));
        }
    }

    @Test
    void aStoppedShopsOrdersTimersRetriesAndHistoryAreLeftAlone() {
        try (ConfigurableApplicationContext shop = start(Application.class)) {
            shop.getBean(OrderTimeouts.class)
                    .placeAll(List.of(NewOrder.of("real"), NewOrder.of("moved"), NewOrder.of("ended")));
            shop.getBean(OrderTimeouts.class).cancel("ended");
            shop.getBean(Timers.class).set("fails", "waits", Duration.ofHours(1));
            shop.getBean(Timers.class).set("fails", "retries", Duration.ofMillis(1));
            await().until(() -> shop.getBean(Application.class).handled.size() == 2);
        }
        try (ConfigurableApplicationContext test = start(Application.class, StoppedTime.class)) {
            OrderTimeouts timeouts = test.getBean(OrderTimeouts.class);
            timeouts.place(NewOrder.of("own"));
            timeouts.extend("moved", Duration.ofMinutes(1));

            test.getBean(TestTime.class).advance(Duration.ofDays(40));

            await().during(Duration.ofMillis(1_500)).untilAsserted(() -> {
                assertThat(test.getBean(Application.class).handled).containsExactly("own");
                assertThat(Stream.of("real", "moved", "ended")
                                .map(id ->
                                        timeouts.find(id).orElseThrow().status().name()))
                        .containsExactly("PENDING", "PENDING", "CANCELLED");
            });
        }
    }

    @Test
    void aStoppedShopsPauseIsNotBroughtToAnEnd() {
        try (ConfigurableApplicationContext shop = start(Application.class)) {
            shop.getBean(OrderTimeouts.class).pause(Duration.ofHours(2));
        }

        try (ConfigurableApplicationContext test = start(Application.class, StoppedTime.class)) {
            assertThatThrownBy(() -> test.getBean(TestTime.class).advance(Duration.ofDays(1)))
                    .hasMessageContaining("were paused outside");

            assertThat(test.getBean(OrderTimeoutEngine.class).stores().pauses().current())
                    .isPresent();
        }
    }

    /** Before Spring Framework 7, a cached context goes on running. Starting it again here has the same effect. */
    @Test
    void aCachedContextTakesNoWorkFromTheRunningTest() throws Exception {
        TestContextManager earlier = beforeATestOf(new EarlierTestClass());
        ConfigurableApplicationContext cached =
                (ConfigurableApplicationContext) earlier.getTestContext().getApplicationContext();
        TestContextManager running = new TestContextManager(RunningTestClass.class);
        ApplicationContext test = running.getTestContext().getApplicationContext();
        cached.start();
        running.beforeTestMethod(new RunningTestClass(), Object.class.getMethod("toString"));
        assertThat(cached.getBean(OrderTimeoutEngine.class).isRunning()).isFalse();
        List<String> ids = IntStream.range(0, 50).mapToObj(n -> "cached" + n).toList();
        test.getBean(OrderTimeouts.class)
                .placeAll(ids.stream().map(NewOrder::of).toList());

        test.getBean(TestTime.class).advance(Duration.ofMinutes(15));
        assertThat(test.getBean(Application.class).handled).hasSameElementsAs(ids);

        beforeATestOf(new EarlierTestClass());
        cached.getBean(OrderTimeouts.class)
                .place(NewOrder.of("by the real clock").timeout(Duration.ofMillis(1)));
        await().untilAsserted(() ->
                assertThat(cached.getBean(Application.class).handled).containsExactly("by the real clock"));
    }

    private static TestContextManager beforeATestOf(Object instance) throws Exception {
        TestContextManager manager = new TestContextManager(instance.getClass());
        manager.prepareTestInstance(instance);
        manager.beforeTestMethod(instance, Object.class.getMethod("toString"));
        return manager;
    }

    private ConfigurableApplicationContext start(Class<?>... sources) {
        return new SpringApplicationBuilder(sources)
                .properties(url, "order-timeout.retention=30d", "order-timeout.handlers.retry-delays=1h")
                .registerShutdownHook(false)
                .run();
    }
}
