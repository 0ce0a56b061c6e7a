package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.SampleOrders;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Beside a transaction that holds the row {@code b}, as a frozen instance's does. On H2, transactions take turns. */
@ParameterizedClass
@MethodSource("io.ordertimeout.adapter.persistence.testing.DatabaseProduct#underTest")
class RowLocksTest {
    private static final List<String> IDS = List.of("a", "b", "c");

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Parameter
    DatabaseProduct product;

    private SqlStores stores;
    private Connection frozen;

    @BeforeEach
    void lock() throws SQLException {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        stores = TestDatabase.open(server.settings(schema));
        stores.orders().addIfAbsent(IDS.stream().map(this::due).toList());
        frozen = server.connect(schema);
        frozen.setAutoCommit(false);
        try (Statement statement = frozen.createStatement()) {
            statement.execute("UPDATE order_timeout_orders SET version = version WHERE id = 'b'");
        }
    }

    @AfterEach
    void thaw() throws SQLException, InterruptedException {
        frozen.close();
        threads.shutdown();
        assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        stores.close();
    }

    @Test
    void aDueAlarmSkipsItAndACallWaitsForIt() throws SQLException {
        CompletableFuture<Optional<OrderChange>> paying = CompletableFuture.supplyAsync(
                () -> stores.orders().change("b", (order, now) -> order.pay(new Payment("p"), now)), threads);

        assertThat(timeOut()).containsExactly("a", "c");
        assertThat(paying).isNotDone();

        frozen.rollback();
        assertThat(paying.join().orElseThrow().change().after().status()).isEqualTo(OrderStatus.PAID);
    }

    @Test
    @Tag("slow")
    void aCrowdOfCallsAndRepeatedPlacingsLeavesConnectionsForDueAlarms() {
        Runnable cancel = () -> stores.orders().change("b", (order, now) -> order.cancel(null, now));
        Runnable placeAgain = () -> stores.orders().addIfAbsent(List.of(due("b"), due("b")));
        CompletableFuture<?>[] callers = IntStream.range(0, 30)
                .mapToObj(i -> CompletableFuture.runAsync(i % 2 == 0 ? cancel : placeAgain, threads))
                .toArray(CompletableFuture[]::new);

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(Stream.of(callers).filter(CompletableFuture::isDone))
                        .anySatisfy(caller -> assertThatThrownBy(caller::join)
                                .hasMessageContaining("too many transactions are waiting")));
        assertThat(timeOut()).containsExactly("a", "c");
    }

    /** An outage would make the instance drop all its connections. */
    @Test
    @Tag("slow")
    void aCallThatQueuesBehindAnotherIsNotTakenForAnOutage() {
        Runnable cancel = () -> stores.orders().change("b", (order, now) -> order.cancel(null, now));
        List<CompletableFuture<Void>> callers = List.of(
                CompletableFuture.runAsync(cancel, threads),
                CompletableFuture.runAsync(cancel, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, threads)));

        assertThat(callers)
                .allSatisfy(caller -> assertThatThrownBy(caller::join).hasMessageContaining("A row is locked"));
    }

    private List<String> timeOut() {
        return stores.orders().changeSkippingLocked(IDS, StoreTest.TIME_OUT).stream()
                .map(change -> change.after().id())
                .toList();
    }

    private PlacedOrder due(String id) {
        return SampleOrders.placed(id, stores.clock().instant(), Duration.ZERO);
    }
}
