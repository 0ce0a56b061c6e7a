package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseAdmin;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.testing.SteppedClock;
import io.ordertimeout.spring.engine.CureTexts;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.SimulatedTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;

/** What a shop that has no Actuator finds in its log. */
@ExtendWith(OutputCaptureExtension.class)
class LogTest {
    private static final String NO_ACTUATOR =
            "spring.autoconfigure.exclude=io.ordertimeout.spring.monitoring.OrderTimeoutHealthAutoConfiguration";

    static class FailingHandlers {
        @OnOrderCancelled
        void cancelled(List<String> ids) {
            throw new IllegalStateException("no stock table");
        }

        @OnOrderPaid
        void paid(OrderEvent event) {
            throw new IllegalStateException("no mail server");
        }
    }

    static class Mail {
        @OnTimer("mail")
        void send(String key) {}
    }

    static class FailingCheck implements PaymentCheck {
        @Override
        public Verdict check(OrderInfo order) {
            throw new IllegalStateException("no gateway");
        }
    }

    static class ThrowingListeners implements CallListener, ChangeListener {
        @Override
        public void called(CallTarget target, CallResult<?> result) {
            throw new IllegalStateException("listener of calls");
        }

        @Override
        public void committed(List<? extends Change<?>> changes) {
            throw new IllegalStateException("listener of changes");
        }
    }

    @Test
    void theStartIsOneLine(CapturedOutput log) {
        Shop.Schema schema = Shop.Schema.inMemory();
        Shop.start(schema, List.of(FailingHandlers.class, FailingCheck.class)).close();
        assertThat(log.getOut().lines().filter(line -> line.contains("has started")))
                .singleElement()
                .asString()
                .containsPattern(
                        "INFO.*order-timeout \\S+ has started: database H2 [\\d.]+; tables made; backend delay-queue;")
                .endsWith("handler groups [shop:order.cancelled, shop:order.paid]; payment check on this instance");

        Shop.start(schema, List.of()).close();
        assertThat(log)
                .contains(
                        "tables unchanged; backend delay-queue; handler groups []; payment check required by [application shop]");
    }

    @Test
    void aListsFirstFailureAndAMassOfDeadDeliveries(CapturedOutput log) {
        try (Shop shop = Shop.start(
                Shop.Schema.inMemory(), List.of(FailingHandlers.class), "order-timeout.handlers.retry-delays=1ms")) {
            shop.timeouts()
                    .placeAll(IntStream.range(0, 25)
                            .mapToObj(n -> NewOrder.of("A" + n).timeout(Shop.SOON))
                            .toList());

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> shop.count("order_timeout_outbox WHERE status = 'DEAD'") == 25);
        }
        assertThat(log)
                .containsPattern(
                        "WARN.*handler shop:order.cancelled failed for a list of \\d+ events.*attempt 1 of 2.*no stock table");
        assertThat(errors(log))
                .anyMatch(line -> line.matches(".*the order A\\d+ .attempt 2 of 2.*is dead.*"))
                .last()
                .asString()
                .endsWith("5 more deliveries to the handler shop:order.cancelled are dead");
    }

    @Test
    void aDeadDeliveryAndARefundThatNobodyTakesNameTheirPayments(CapturedOutput log) {
        try (Shop shop = Shop.start(
                Shop.Schema.inMemory(), List.of(FailingHandlers.class), "order-timeout.handlers.retry-delays=1ms")) {
            shop.timeouts().place(NewOrder.of("A1"));
            shop.timeouts().pay("A1", "first");
            await().until(() -> shop.count("order_timeout_outbox WHERE status = 'DEAD'") == 1);
            shop.timeouts().pay("A1", "second\nforged");
            shop.timeouts().pay("A1", "second\nforged");
        }
        assertThat(errors(log))
                .satisfiesExactly(
                        dead -> assertThat(dead).contains("the order A1 and its payment first", "no mail server"),
                        refund -> assertThat(refund)
                                .contains(
                                        "The payment second forged for the order A1 must be refunded (DUPLICATE_PAYMENT)"));
    }

    @Test
    void aListenerThatThrowsFailsNoCallAndLosesNoResult(CapturedOutput log) {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(FailingHandlers.class, ThrowingListeners.class))) {
            shop.timeouts().place(NewOrder.of("A1"));
            shop.timeouts().pay("A1", "P1");

            await().until(() -> shop.count("order_timeout_outbox WHERE status = 'RETRYING' AND attempts = 1") == 1);
        }
        assertThat(log).contains("listener of calls", "listener of changes");
    }

    /** The test's clock lets a minute pass at once. */
    @Test
    void eachReasonForBeingDegraded(CapturedOutput log) {
        Shop.Schema schema = Shop.Schema.inMemory();
        Shop.start(schema, List.of(Mail.class), "spring.application.name=mailer")
                .close();
        try (Shop shop = Shop.start(
                schema,
                List.of(FailingHandlers.class, FailingCheck.class, SteppedTime.class),
                NO_ACTUATOR,
                "order-timeout.handlers.retry-delays=10m")) {
            SteppedClock clock = shop.bean(SteppedTime.class).clock;
            Stream.of("unanswered", "damaged", "paid", "cancelled")
                    .forEach(id -> shop.timeouts().place(NewOrder.of(id).timeout(Duration.ofSeconds(1))));
            shop.timeouts().pay("paid", "P1");
            shop.timeouts().cancel("cancelled");
            shop.sql().update("UPDATE order_timeout_orders SET remind_before = 'soon' WHERE id IN ('damaged', 'paid')");
            shop.timers().set("mail", "u1", Duration.ofSeconds(1));
            shop.timers().set("unheard", "u1", Shop.HOUR);
            shop.engine().start();
            clock.advance(Duration.ofSeconds(1));
            awaitReasons(
                    log,
                    "began",
                    "receiver_absent (mailer:timer.mail)",
                    "unheard_events",
                    "rows_set_aside",
                    "unreadable_event",
                    "dead_deliveries (shop:order.paid)");

            clock.advance(Duration.ofMinutes(1));
            shop.timeouts().pause();
            awaitReasons(
                    log,
                    "began",
                    "receiver_failing (shop:order.cancelled)",
                    "payment_check_failing",
                    "overdue",
                    "paused");

            clock.advance(Duration.ofMinutes(10));
            awaitReasons(log, "goes on", "paused");
            shop.timeouts().resume();
            awaitReasons(log, "ended", "paused");
        }
        assertThat(log)
                .containsPattern("paused began: .* Cure: Call OrderTimeouts.resume")
                .doesNotContain("/v1/");
    }

    @Test
    @Tag("slow")
    void eachReasonThatComesFromTheDatabase(CapturedOutput log) throws SQLException {
        try (DatabaseServer server = DatabaseProduct.MARIADB.start()) {
            DatabaseAdmin admin = DatabaseAdmin.withNewSchema(server);
            Shop.Schema schema = new Shop.Schema(server.url(admin.schema()));
            Shop.start(schema, List.of()).close();
            server.execute(admin.schema(), "GRANT ALL ON stock TO service@'127.0.0.1'");
            admin.grantTableByTable();
            try (Shop shop = Shop.start(
                    schema,
                    List.of(),
                    NO_ACTUATOR,
                    "order-timeout.schema=validate",
                    "spring.datasource.username=" + DatabaseAdmin.USER,
                    "spring.datasource.hikari.maximum-pool-size=1")) {
                lasts(log, "database_read_only", () -> admin.setReadOnly(true), () -> admin.setReadOnly(false));
                lasts(
                        log,
                        "database_privilege_missing",
                        () -> admin.revoke("UPDATE", "order_timeout_instances"),
                        () -> admin.grant("UPDATE", "order_timeout_instances"));
                lasts(
                        log,
                        "database_refuses_statements",
                        () -> server.execute(admin.schema(), "RENAME TABLE order_timeout_pause TO aside"),
                        () -> server.execute(admin.schema(), "RENAME TABLE aside TO order_timeout_pause"));
                try (Connection only = shop.bean(DataSource.class).getConnection()) {
                    awaitReasons(log, "began", "pool_exhausted");
                }
                awaitReasons(log, "ended", "pool_exhausted");
                assertThat(log).doesNotContain("database_unavailable");
                lasts(log, "database_unavailable", server::close, server::restart);
            }
        }
        assertThat(log.getOut().lines().filter(line -> line.contains("Health reason")))
                .noneMatch(line -> line.matches(".*: .*(503|/v1/).*"));
    }

    @Test
    void eachReasonInTheManualHasACure() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| `([a-z_]+)` \\|")
                .matcher(Files.readString(Path.of("../../docs/operations.md"))
                        .replaceFirst("(?s).*?\n## Health\n(.*?)\n### .*", "$1"))
                .results()
                .map(row -> row.group(1))
                .toList();

        assertThat(CureTexts.load(OrderTimeoutEngine.class).codes()).containsExactlyInAnyOrderElementsOf(documented);
    }

    static class SteppedTime {
        final SteppedClock clock = new SteppedClock();

        @Bean
        SimulatedTime time() {
            return new SimulatedTime(clock, all -> all);
        }
    }

    private static void lasts(CapturedOutput log, String reason, Runnable cause, Runnable cure) {
        cause.run();
        awaitReasons(log, "began", reason);
        cure.run();
        awaitReasons(log, "ended", reason);
    }

    private static void awaitReasons(CapturedOutput log, String verb, String... reasons) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(log.getOut())
                        .contains(Stream.of(reasons)
                                .map(reason -> "Health reason " + reason + " " + verb)
                                .toList()));
    }

    private static List<String> errors(CapturedOutput log) {
        return log.getOut().lines().filter(line -> line.contains(" ERROR ")).toList();
    }
}
