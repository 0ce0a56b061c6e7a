package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.spring.OrderTimeoutOperations.FailedDelivery;
import io.ordertimeout.spring.OrderTimeoutOperations.Issue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Seeing and mending failed deliveries from inside a shop. */
@ExtendWith(OutputCaptureExtension.class)
class OperationsTest {
    private static final String GROUP = "shop:order.cancelled";
    private static final String ONE_RETRY = "order-timeout.handlers.retry-delays=1ms";

    private final Shop.Schema memory = Shop.Schema.inMemory();

    static class Handlers {
        final Queue<String> done = new ConcurrentLinkedQueue<>();
        volatile boolean broken = true;

        @OnOrderCancelled
        @OnTimer("review")
        void handle(String id) {
            if (broken) {
                throw new IllegalStateException("No warehouse");
            }
            done.add(id);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void anAdminApplicationSeesDeadDeliveriesAndItsReplaysReachTheStorefront(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Handlers.class), ONE_RETRY);
                Shop admin = admin(schema)) {
            OrderTimeoutOperations operations = operations(admin);
            Handlers handlers = shop.bean(Handlers.class);
            assertThat(operations.issues()).isEmpty();
            List<FailedDelivery> dead = dead(admin, "A1", "A2", "A3");

            assertThat(operations.issues()).singleElement().satisfies(issue -> {
                assertThat(issue.code()).isEqualTo("dead_deliveries");
                assertThat(issue.arguments()).containsEntry("receiver", GROUP).containsEntry("count", "3");
                assertThat(issue.cure()).contains("OrderTimeoutOperations.replayDead()");
            });
            assertThat(operations.failed(1)).singleElement().satisfies(first -> {
                assertThat(first.receiver()).isEqualTo(GROUP);
                assertThat(first.attempts()).isEqualTo(2);
                assertThat(first.lastError()).contains("No warehouse");
                assertThat(first.nextAttemptAt()).isNull();
                assertThat(first.orderEvent().orderId()).isEqualTo("A1");
                assertThat(first.eventId()).isEqualTo(first.orderEvent().eventId());
            });

            handlers.broken = false;
            assertThat(operations.replay(dead.get(0).id())).isTrue();
            await().until(() -> operations.failed(10).size() == 2);
            assertThat(operations.replay(dead.get(0).id())).isFalse();
            operations.discard(dead.get(1).id());
            assertThat(operations.replayDead()).isOne();

            await().until(() -> operations.failed(10).isEmpty());
            assertThat(handlers.done).containsExactly("A1", "A3");
            assertThat(operations.issues()).isEmpty();
            assertThatThrownBy(() -> operations.replay(dead.get(1).id())).isInstanceOf(NoSuchElementException.class);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void theCallersTransactionNeitherHidesNorRefusesNorUndoesAnOperation(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Handlers.class), ONE_RETRY)) {
            OrderTimeoutOperations operations = operations(shop);
            TransactionTemplate readOnly = shop.transactions();
            readOnly.setReadOnly(true);
            readOnly.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);

            readOnly.executeWithoutResult(status -> {
                assertThat(shop.count("order_timeout_outbox")).isZero();
                Shop.elsewhere(() -> dead(shop, "A1", "A2")).join();

                assertThat(codes(shop)).containsExactly("dead_deliveries");
                operations.discard(operations.failed(10).get(0).id());
            });
            shop.bean(Handlers.class).broken = false;
            shop.transactions().executeWithoutResult(status -> {
                // Its uncommitted event and delivery must not block the operations' own connection.
                shop.checkout(NewOrder.of("undone"));
                shop.timeouts().cancel("undone");
                assertThat(operations.failed(10)).hasSize(1);
                assertThat(operations.replaySince(GROUP, Instant.now())).isZero();
                assertThat(operations.replayDead()).isOne();
                await().until(() -> shop.bean(Handlers.class).done.contains("A2"));
                status.setRollbackOnly();
            });

            await().until(() -> operations.failed(10).isEmpty());
            assertThat(shop.bean(Handlers.class).done).containsExactly("A2");
            assertThat(shop.timeouts().find("undone")).isEmpty();
        }
    }

    @Test
    void theLogOfADeadDeliveryNamesTheIdToReplay(CapturedOutput log) {
        try (Shop shop = Shop.start(memory, List.of(Handlers.class), ONE_RETRY)) {
            shop.timeouts().place(NewOrder.of("A1"));
            shop.timeouts().cancel("A1");
            await().until(() -> log.getAll().contains("is dead until"));
            await().until(() -> codes(shop).contains("dead_deliveries"));

            assertThat(log)
                    .contains(
                            "the delivery " + operations(shop).failed(1).get(0).id() + " is dead");
        }
    }

    @Test
    void aTimersDeliveryShowsItsNextAttemptAndCannotBeDiscardedBeforeItIsDead() {
        try (Shop shop = Shop.start(memory, List.of(Handlers.class), "order-timeout.handlers.retry-delays=1h")) {
            OrderTimeoutOperations operations = operations(shop);
            shop.timers().set("review", "u7", Duration.ZERO);

            FailedDelivery retrying = await().until(() -> operations.failed(10), failed -> !failed.isEmpty())
                    .get(0);

            assertThat(retrying.dead()).isFalse();
            assertThat(retrying.nextAttemptAt()).isInTheFuture();
            assertThat(retrying.timerEvent().key()).isEqualTo("u7");
            assertThat(retrying.orderEvent()).isNull();
            assertThatThrownBy(() -> operations.discard(retrying.id())).hasMessageContaining("No dead delivery");
        }
    }

    @Test
    void aNewGroupGetsTheEventsFromBeforeItsFirstStart() {
        try (Shop admin = admin(memory)) {
            admin.timeouts().place(NewOrder.of("A1"));
            admin.timeouts().cancel("A1");
            try (Shop shop = Shop.start(memory, List.of(SharedDatabaseTest.Handlers.class))) {
                assertThat(operations(admin).replaySince(GROUP, Instant.now().plusSeconds(60)))
                        .isZero();
                assertThat(operations(admin).replaySince(GROUP, Instant.EPOCH)).isOne();

                await().until(() ->
                        shop.bean(SharedDatabaseTest.Handlers.class).cancelled.contains("A1"));
            }
        }
    }

    @Test
    void onlyAnAbsentReceiverIsForgottenAndOnlyAPresentOneIsReplayedTo() {
        try (Shop admin = admin(memory)) {
            OrderTimeoutOperations operations = operations(admin);
            String id;
            try (Shop shop = Shop.start(memory, List.of(Handlers.class), ONE_RETRY)) {
                id = dead(shop, "A1").get(0).id();
                assertThatIllegalStateException()
                        .isThrownBy(() -> operations.forget(GROUP))
                        .withMessageContaining("A running instance has");
            }

            assertThat(codes(admin)).containsExactly("receiver_absent", "dead_deliveries");
            assertThatIllegalStateException()
                    .isThrownBy(() -> operations.replay(id))
                    .withMessageContaining("No running instance");
            assertThatIllegalStateException().isThrownBy(() -> operations.replaySince(GROUP, Instant.EPOCH));
            assertThat(operations.replayDead()).isZero();

            operations.forget(GROUP);
            assertThat(operations.failed(10)).isEmpty();
            assertThat(operations.issues()).isEmpty();
        }
    }

    @Test
    void aPaymentCheckInAnApplicationWithoutWorkersDoesNotHideThatNoneRuns() {
        try (Shop admin = admin(memory, SharedDatabaseTest.Check.class)) {
            try (Shop shop = Shop.start(memory, List.of(SharedDatabaseTest.Check.class))) {
                assertThat(codes(shop)).isEmpty();
                assertThat(codes(admin)).isEmpty();
            }
            assertThat(codes(admin)).containsExactly("payment_check_missing");
        }
    }

    @Test
    void anUnreachableDatabaseIsAnIssueAndFailsTheOtherCalls() {
        try (Shop admin = admin(memory)) {
            admin.bean(HikariDataSource.class).close();

            assertThat(operations(admin).issues()).singleElement().satisfies(issue -> {
                assertThat(issue.code()).isEqualTo("database_unavailable");
                assertThat(issue.cure()).contains("Bring the database back");
            });
            assertThatThrownBy(operations(admin)::replayDead).isInstanceOf(DataAccessException.class);
        }
    }

    @Test
    void badInputIsNamed() {
        try (Shop shop = Shop.start(memory, List.of(Handlers.class))) {
            OrderTimeoutOperations operations = operations(shop);

            assertThat(operations.failed(1_000)).isEmpty();
            for (int limit : List.of(0, 1_001)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> operations.failed(limit))
                        .withMessage("limit must be a whole number from 1 to 1000");
            }
            for (String id : List.of("A1", "7-" + GROUP, "7-nobody")) {
                assertThatThrownBy(() -> operations.replay(id))
                        .isInstanceOf(NoSuchElementException.class)
                        .hasMessageContaining("failed(limit)");
                assertThatThrownBy(() -> operations.discard(id)).isInstanceOf(NoSuchElementException.class);
            }
            assertThatThrownBy(() -> operations.forget("nobody")).hasMessageContaining("No receiver has this name");
            assertThatThrownBy(() -> operations.replaySince("nobody", Instant.EPOCH))
                    .hasMessageContaining("No receiver has this name");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> operations.replaySince(GROUP, Instant.MAX))
                    .withMessageStartingWith("since");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> operations.replay(null))
                    .withMessage("id is required");
        }
    }

    private static Shop admin(Shop.Schema schema, Class<?>... beans) {
        return Shop.start(
                schema, List.of(beans), "spring.application.name=admin", "order-timeout.worker.enabled=false");
    }

    private static OrderTimeoutOperations operations(Shop shop) {
        return shop.bean(OrderTimeoutOperations.class);
    }

    private static List<String> codes(Shop shop) {
        return operations(shop).issues().stream().map(Issue::code).toList();
    }

    private static List<FailedDelivery> dead(Shop shop, String... orders) {
        for (String id : orders) {
            shop.timeouts().place(NewOrder.of(id));
            shop.timeouts().cancel(id);
        }
        return await().until(
                        () -> operations(shop).failed(10),
                        failed -> failed.stream().filter(FailedDelivery::dead).count() == orders.length);
    }
}
