package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** A database that other copies of the shop, and other applications, use too. */
@ExtendWith(OutputCaptureExtension.class)
class SharedDatabaseTest {
    private static final String NO_WORKER = "order-timeout.worker.enabled=false";
    private static final String NO_NAME = "spring.application.name=";

    private final Shop.Schema schema = Shop.Schema.inMemory();

    static class Handlers {
        final Queue<String> cancelled = new ConcurrentLinkedQueue<>();

        @OnOrderCancelled
        void cancelled(String id) {
            cancelled.add(id);
        }
    }

    static class Check implements PaymentCheck {
        @Override
        public Verdict check(OrderInfo order) {
            return Verdict.unpaid();
        }
    }

    @EnableAutoConfiguration
    static class BackOffice {}

    @Test
    void withoutAWorkerCallsWorkAndNothingElseRunsOrIsRegistered() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Shop tool =
                Shop.start(schema, List.of(Handlers.class, Check.class), NO_WORKER, "order-timeout.retention=1ms")) {
            tool.timeouts().place(NewOrder.of("due").timeout(Duration.ofMillis(1)));
            tool.timeouts().place(NewOrder.of("asked"));
            assertThat(tool.timeouts().cancel("asked")).isEqualTo(ChangeResult.DONE);

            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !before.contains(thread))
                    .noneMatch(thread -> thread.getName().startsWith("order-timeout"));
            assertThat(Stream.of("instances", "receivers", "subscriptions", "payment_checks")
                            .map(table -> tool.count("order_timeout_" + table)))
                    .containsOnly(0L);
            assertThat(tool.statusOf("due")).isEqualTo(OrderInfo.Status.PENDING);

            try (Shop shop = Shop.start(schema, List.of(Handlers.class))) {
                await().until(() -> shop.bean(Handlers.class).cancelled.contains("due"));
            }
            assertThat(tool.bean(Handlers.class).cancelled).isEmpty();
        }
    }

    @Test
    void aStoppedContextTakesCallsAndCanBeStartedAgain(CapturedOutput log) {
        try (Shop shop = Shop.start(schema, List.of(Handlers.class, Check.class, SimpleMeterRegistry.class))) {
            shop.context().stop();
            shop.timeouts().place(NewOrder.of("A1").timeout(Duration.ofMillis(1)));
            assertThat(shop.count("order_timeout_instances WHERE NOT stopped")).isZero();

            shop.context().start();

            await().untilAsserted(() ->
                    assertThat(shop.bean(Handlers.class).cancelled).containsExactly("A1"));
            assertThat(log).doesNotContain("already registered");
        }
    }

    @Test
    void aSecondApplicationWithoutANameDoesNotStartButASecondInstanceDoes() {
        try (Shop first = Shop.start(schema, List.of(Handlers.class), NO_NAME)) {
            Shop.start(schema, List.of(Handlers.class), NO_NAME).close();
            Shop.start(BackOffice.class, schema, List.of(), NO_NAME).close();
            Shop.start(BackOffice.class, schema, List.of(Handlers.class), "spring.application.name=back-office")
                    .close();

            assertThatThrownBy(() -> Shop.start(BackOffice.class, schema, List.of(Handlers.class), NO_NAME)
                            .close())
                    .rootCause()
                    .hasMessageContaining("Set spring.application.name");
            assertThat(first.count("order_timeout_instances WHERE NOT stopped")).isOne();
        }
    }

    @Test
    void aStoppedApplicationWithoutANameKeepsItsEventsFromAnother() {
        Shop.start(schema, List.of(Handlers.class), NO_NAME).close();

        assertThatThrownBy(() -> Shop.start(BackOffice.class, schema, List.of(Handlers.class), NO_NAME)
                        .close())
                .rootCause()
                .hasMessageContainingAll("Set spring.application.name", "order-timeout.handlers.name=application");

        try (Shop first = Shop.start(schema, List.of(Handlers.class), NO_NAME)) {
            first.timeouts().place(NewOrder.of("A1"));
        }
        try (Shop tool = Shop.start(schema, List.of(), NO_WORKER)) {
            tool.timeouts().cancel("A1");
        }
        try (Shop renamed = Shop.start(
                BackOffice.class,
                schema,
                List.of(Handlers.class),
                NO_NAME,
                "order-timeout.handlers.name=application")) {
            await().until(() -> renamed.bean(Handlers.class).cancelled.contains("A1"));
        }
    }

    @Test
    void aPaymentCheckHoldsOtherApplicationsUntilItsOwnNameSwitchesItOff(CapturedOutput log) {
        Shop.start(schema, List.of(Check.class)).close();
        String off = "order-timeout.payment-check.enabled=false";
        try (Shop admin = Shop.start(schema, List.of(), "spring.application.name=admin", off)) {
            admin.timeouts().place(NewOrder.of("A1").timeout(Duration.ofMillis(1)));
            await().until(() -> admin.count("order_timeout_orders WHERE state = 'AWAITING_CHECK'") == 1);
            await().untilAsserted(
                            () -> assertThat(log).containsPattern("payment_check_missing began.*application shop"));

            Shop.start(schema, List.of(), off).close();

            await().until(() -> admin.statusOf("A1") == OrderInfo.Status.CANCELLED);
        }
    }
}
