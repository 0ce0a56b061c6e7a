package io.ordertimeout.spring.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.spring.testing.Concurrently;
import io.ordertimeout.spring.testing.ServiceInstance;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Three instances on one database. Each trio starts at once, on an empty schema. */
@ParameterizedClass
@MethodSource(DatabaseProduct.UNDER_TEST)
@Tag("slow")
class SeveralInstancesTest {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    private final Queue<ServiceInstance> started = new ConcurrentLinkedQueue<>();

    private final DatabaseServer server;

    SeveralInstancesTest(DatabaseProduct product) {
        server = product.shared();
    }

    @AfterEach
    void stop() {
        started.forEach(ServiceInstance::close);
    }

    @ParameterizedTest
    @EnumSource
    void endEachOrderOnceWithAboutTheUpdatesOfOne(Backend backend) {
        long alone = rowsUpdatedToCancelAThousand(backend);
        long together = rowsUpdatedToCancelAThousand(backend, backend, backend);

        assertThat(alone).isGreaterThanOrEqualTo(1_000);
        assertThat(together).isLessThan(alone * 5 / 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 20_000})
    void pollWithoutDeadlockUnderPlacesAndPayments(int rows) {
        String schema = server.newSchema();
        long deadlocks = server.deadlocks(schema);
        List<ServiceInstance> instances = start(schema, Backend.POLLING, Backend.POLLING, Backend.POLLING);
        ServiceInstance first = instances.get(0);
        int calls = Math.min(rows, 400);
        first.useCases().pauseTimeouts().pause(null, null);
        Instant deadline = first.now();
        first.place("due-", rows, i -> deadline);
        first.useCases().pauseTimeouts().resume(Duration.ZERO);

        List<Boolean> accepted = Concurrently.run(calls, 8, i -> {
            instances.get(i % 3).place("new-" + i + "-", 1, only -> deadline);
            return instances.get((i + 1) % 3).pay("due-" + i * (rows / calls));
        });

        assertThat(first.awaitEachEndedOnce(rows + calls))
                .filteredOn(order -> order.status() == OrderStatus.PAID)
                .hasSize(Collections.frequency(accepted, true));
        stop();
        assertThat(server.deadlocks(schema)).isEqualTo(deadlocks);
    }

    @Test
    void neverCancelAnOrderWhosePaymentWasAccepted() {
        int count = 2_000;
        List<ServiceInstance> instances = start(server.newSchema(), Backend.values());
        ServiceInstance first = instances.get(0);
        Instant soon = first.now().plusSeconds(2);
        IntFunction<Instant> deadline = order -> soon.plusMillis(3L * order);
        first.place("A", count, deadline);
        long[] offsets = new Random(7).longs(count, -50, 50).toArray();

        // Each order's three calls go to the three instances: two identical payments, and a move.
        List<Boolean> accepted = Concurrently.run(3 * count, 100, call -> {
            int order = call / 3;
            ServiceInstance instance = instances.get((call + order) % 3);
            LockSupport.parkNanos(
                    Duration.between(instance.now(), deadline.apply(order).plusMillis(offsets[order]))
                            .toNanos());
            if (call % 3 < 2) {
                return repeatWhileUnavailable(() -> instance.pay("A" + order));
            }
            Deadline moved = new Deadline.At(deadline.apply(order).plusMillis(offsets[count - 1 - order]));
            return repeatWhileUnavailable(() -> instance.useCases()
                    .manageOrders()
                    .reschedule("A" + order, moved)
                    .isPresent());
        });

        List<Order> orders = first.awaitEachEndedOnce(count);
        assertThat(orders).allSatisfy(order -> {
            int call = 3 * Integer.parseInt(order.id().substring(1));
            assertThat(accepted.subList(call, call + 2))
                    .as(order.id())
                    .containsOnly(order.status() == OrderStatus.PAID);
        });
        assertThat(first.events(EventType.ORDER_REFUND_REQUIRED).stream()
                        .map(event -> event.order().order().id())
                        .sorted())
                .isEqualTo(orders.stream()
                        .filter(order -> order.status() == OrderStatus.CANCELLED)
                        .map(Order::id)
                        .sorted()
                        .toList());
    }

    /** As a shop repeats a 503. On a busy machine, a hundred callers can wait longer for a row than an instance allows. */
    private static boolean repeatWhileUnavailable(BooleanSupplier call) {
        for (int tries = 1; ; tries++) {
            try {
                return call.getAsBoolean();
            } catch (StoreUnavailableException e) {
                if (tries == 5) {
                    throw e;
                }
            }
        }
    }

    private List<ServiceInstance> start(String schema, Backend... backends) {
        return Concurrently.run(backends.length, backends.length, i -> {
            ServiceInstance instance = new ServiceInstance(backends[i], server, schema, REDIS.url());
            started.add(instance);
            return instance;
        });
    }

    private long rowsUpdatedToCancelAThousand(Backend... backends) {
        String schema = server.newSchema();
        long before = server.rowsUpdated(schema);
        List<ServiceInstance> instances = start(schema, backends);
        Instant deadline = instances.get(0).now().plusMillis(500);
        instances.get(0).place("A", 1_000, i -> deadline);
        instances.get(instances.size() - 1).awaitEachEndedOnce(1_000);
        stop();
        return server.rowsUpdated(schema) - before;
    }
}
