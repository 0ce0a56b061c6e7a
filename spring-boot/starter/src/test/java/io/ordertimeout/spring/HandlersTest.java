package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronizationManager;

class HandlersTest {

    private static final String QUICK_RETRIES = "order-timeout.handlers.retry-delays=100ms,100ms";

    /** Fails in the way that an order's id asks for, after it has written. */
    static class Stock {
        final CompletableFuture<Boolean> fixed = new CompletableFuture<>();
        final AtomicInteger largestList = new AtomicInteger();
        private final JdbcTemplate sql;

        Stock(JdbcTemplate sql) {
            this.sql = sql;
        }

        int largestList() {
            return largestList.get();
        }

        void fix() {
            fixed.complete(true);
        }

        @OnOrderCancelled
        @Transactional
        public void release(List<String> ids) throws Exception {
            largestList.accumulateAndGet(ids.size(), Math::max);
            ids.forEach(id -> sql.update("UPDATE stock SET returned = returned + 1 WHERE id = ?", id));
            if (fixed.isDone()) {
                return;
            }
            if (ids.contains("throws")) {
                throw new IllegalStateException("out of\norder");
            }
            if (ids.contains("hangs")) {
                fixed.get();
            }
            if (ids.contains("ignores-interrupts")) {
                // As a socket read without a timeout does.
                fixed.join();
            }
            if (ids.contains("rolls-back")) {
                TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
            }
            if (ids.contains("swallows")) {
                // What a database does by itself at a deadlock, whose exception the handler then catches.
                sql.execute("ROLLBACK");
            }
        }
    }

    static class Mail {
        final Queue<String> sent = new ConcurrentLinkedQueue<>();

        @OnOrderCancelled(group = "mail")
        void tell(String id) {
            sent.add(id);
        }
    }

    static class Tenants implements ContextCarrier {
        static final ThreadLocal<String> CURRENT = new ThreadLocal<>();
        final Queue<String> seen = new ConcurrentLinkedQueue<>();

        @Override
        public String capture() {
            return CURRENT.get();
        }

        @Override
        public void restore(String context, Runnable work) {
            assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                    .isFalse();
            CURRENT.set(context);
            try {
                work.run();
            } finally {
                CURRENT.remove();
            }
        }

        @OnOrderCancelled
        void cancelled(List<String> ids) {
            ids.forEach(id -> seen.add("cancelled " + id + " for " + CURRENT.get()));
        }

        @OnTimer("review")
        void review(String key) {
            seen.add("review " + key + " for " + CURRENT.get());
        }

        @Bean
        PaymentCheck check() {
            return order -> {
                assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                        .isFalse();
                seen.add("checked " + order.id() + " for " + CURRENT.get());
                return Verdict.unpaid();
            };
        }
    }

    /** They time out in one commit. */
    private static void timeOut(Shop shop, List<String> ids) {
        shop.inTransaction(() -> {
            ids.forEach(id -> shop.sql().update("INSERT INTO stock VALUES (?, 0)", id));
            shop.timeouts()
                    .placeAll(ids.stream()
                            .map(id -> NewOrder.of(id).timeout(Duration.ofMillis(1)))
                            .toList());
        });
    }

    private static List<Delivery> deliveries(Shop shop, DeliveryStatus status) {
        shop.engine().stores().events().number();
        return shop.engine()
                .stores()
                .deliveryStore()
                .list(Set.of(status), null, 100)
                .items();
    }

    @Test
    void aBadEventHoldsUpNoOtherAndCanBeReplayedOnH2() {
        aBadEventHoldsUpNoOtherAndCanBeReplayed(Shop.Schema.inMemory());
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    @Tag("slow")
    void aBadEventHoldsUpNoOtherAndCanBeReplayed(Shop.Schema schema) {
        try (Shop shop = Shop.start(
                schema, List.of(Stock.class, Mail.class), QUICK_RETRIES, "order-timeout.handlers.timeout=2s")) {
            timeOut(
                    shop,
                    Stream.concat(
                                    Stream.of("throws", "hangs", "rolls-back", "swallows"),
                                    IntStream.range(0, 100).mapToObj(n -> "A" + n))
                            .toList());

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> deliveries(shop, DeliveryStatus.DEAD).size() == 4
                            && shop.count("stock WHERE returned = 1") == 100);
            assertThat(shop.count("stock WHERE returned = 0")).isEqualTo(4);
            assertThat(shop.bean(Stock.class).largestList()).isGreaterThan(10);
            assertThat(shop.bean(Mail.class).sent).hasSize(104).doesNotHaveDuplicates();
            assertThat(deliveries(shop, DeliveryStatus.DEAD))
                    .allMatch(dead -> dead.id().receiver().equals("shop:order.cancelled") && dead.attempts() == 3)
                    .extracting(Delivery::lastError)
                    .contains("java.lang.IllegalStateException: out of order", "it did not return within its timeout");
            await().until(() -> shop.healthCodes().contains("dead_deliveries"));

            shop.bean(Stock.class).fix();
            Delivery done = shop.useCases()
                    .readDeliveries()
                    .ofOrder("A1")
                    .orElseThrow()
                    .get(0)
                    .deliveries()
                    .get(0);
            shop.useCases()
                    .manageDeliveries()
                    .replay(DeliveryId.parse(done.id().text()).orElseThrow());
            shop.useCases().manageDeliveries().replayMissed("shop:order.cancelled", Instant.EPOCH);

            await().until(() -> shop.count("order_timeout_outbox") == 0);
            assertThat(shop.count("stock WHERE returned = 1")).isEqualTo(104);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    @Tag("slow")
    void aHandlerThatHangsHoldsUpNoLaterEvent(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Stock.class), "order-timeout.handlers.timeout=10m")) {
            timeOut(shop, List.of("hangs"));
            await().until(() -> shop.bean(Stock.class).largestList() == 1);

            // Long enough for the dispatcher to renew the lease of the delivery that is locked.
            for (int n = 1; n <= 5; n++) {
                timeOut(shop, List.of("A" + n));
                await().pollDelay(Duration.ofSeconds(1)).until(() -> shop.count("stock WHERE returned = 0") == 1);
            }

            shop.bean(Stock.class).fix();
            await().until(() -> shop.count("stock WHERE returned = 1") == 6);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    @Tag("slow")
    void aHandlerThatIgnoresItsTimeoutLosesItsTransactionAndKeepsNoConnection(Shop.Schema schema) {
        try (Shop shop = Shop.start(
                schema,
                List.of(Stock.class),
                QUICK_RETRIES,
                "order-timeout.handlers.timeout=500ms",
                "spring.datasource.hikari.maximum-pool-size=3")) {
            timeOut(shop, List.of("A1", "ignores-interrupts", "A2"));

            await().atMost(Duration.ofSeconds(30))
                    .until(() -> deliveries(shop, DeliveryStatus.DEAD).size() == 1
                            && shop.count("stock WHERE returned = 1") == 2);

            // The calls that were given up now return, and must commit nothing.
            shop.bean(Stock.class).fix();
            shop.useCases().manageDeliveries().replayDead();
            await().until(() -> shop.count("order_timeout_outbox") == 0);
            assertThat(shop.count("stock WHERE returned = 1")).isEqualTo(3);
        }
    }

    @Test
    void eventsWaitForHandlersThatNoInstanceHas() {
        Shop.Schema schema = Shop.Schema.inMemory();
        Shop.start(schema, List.of(Stock.class)).close();

        try (Shop other = Shop.start(schema, List.of(), "spring.application.name=back-office")) {
            assertThat(other.healthCodes()).isEmpty();
            timeOut(other, List.of("A1"));
            await().until(() -> other.healthCodes().contains("receiver_absent"));

            try (Shop shop = Shop.start(schema, List.of(Stock.class))) {
                await().until(() -> shop.count("stock WHERE returned = 1") == 1);
                assertThat(other.healthCodes()).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void theCallersContextIsRestoredRoundHandlersAndTheCheck(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Tenants.class))) {
            Tenants tenants = shop.bean(Tenants.class);
            shop.inTransaction(() -> {
                for (String tenant : List.of("tea", "茶")) {
                    Tenants.CURRENT.set(tenant);
                    shop.timeouts().place(NewOrder.of(tenant + "1").timeout(Shop.SOON));
                    shop.timers().set("review", tenant + "2", Shop.SOON);
                }
                Tenants.CURRENT.remove();
            });

            await().untilAsserted(() -> assertThat(tenants.seen)
                    .containsExactlyInAnyOrder(
                            "checked tea1 for tea",
                            "cancelled tea1 for tea",
                            "review tea2 for tea",
                            "checked 茶1 for 茶",
                            "cancelled 茶1 for 茶",
                            "review 茶2 for 茶"));
        }
    }
}
