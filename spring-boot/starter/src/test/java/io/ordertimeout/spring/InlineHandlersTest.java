package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.ReplayResult;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Each paid or cancelled handler here adds one to its order's row in {@code stock}. */
class InlineHandlersTest {
    static class Inline {
        final Queue<RefundEvent> refunds = new ConcurrentLinkedQueue<>();
        final Queue<String> eventIds = new ConcurrentLinkedQueue<>();
        private final JdbcTemplate sql;
        private final OrderTimeouts timeouts;

        Inline(JdbcTemplate sql, OrderTimeouts timeouts) {
            this.sql = sql;
            this.timeouts = timeouts;
        }

        @OnOrderPaid(inline = true)
        void paid(OrderEvent event) {
            eventIds.add(event.eventId());
            cancelled(List.of(event.orderId()));
            if (event.orderId().equals("throws")) {
                throw new IllegalArgumentException("out of order");
            }
            if (event.orderId().equals("sold-out")) {
                timeouts.refund(event.orderId(), "out of stock");
            }
        }

        @OnOrderCancelled(inline = true)
        void cancelled(List<String> ids) {
            ids.forEach(id -> sql.update("UPDATE stock SET returned = returned + 1 WHERE id = ?", id));
        }

        @OnRefundRequired
        void refund(RefundEvent refund) {
            refunds.add(refund);
        }
    }

    static class Disagreeing {
        @OnOrderPaid(inline = true)
        void one(String id) {}

        @OnOrderPaid
        void other(String id) {}
    }

    static class Tenants implements ContextCarrier {
        static final ThreadLocal<String> CURRENT = new ThreadLocal<>();
        final List<String> seen = new ArrayList<>();

        @Override
        public String capture() {
            return CURRENT.get();
        }

        @Override
        public void restore(String context, Runnable work) {
            CURRENT.set(context);
            try {
                work.run();
            } finally {
                CURRENT.remove();
            }
        }

        @OnOrderPaid(inline = true)
        void paid(String id) {
            seen.add(CURRENT.get());
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void theShopsRowIsRightWhenTheCallReturnsAndAFailureUndoesBoth(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Inline.class))) {
            Stream.of("paid", "cancelled", "throws", "rolled-back").forEach(id -> shop.checkout(NewOrder.of(id)));

            shop.timeouts().pay("paid", "p1");
            assertThat(handledOnce(shop)).containsExactly("paid");
            shop.timeouts().pay("paid", "p1");
            shop.timeouts().cancel("cancelled", "buyer");
            assertThatThrownBy(() -> shop.timeouts().pay("throws", "p2")).hasMessage("out of order");
            shop.transactions().executeWithoutResult(status -> {
                shop.timeouts().pay("rolled-back", "p3");
                status.setRollbackOnly();
            });

            assertThat(handledOnce(shop)).containsExactly("cancelled", "paid");
            assertThat(Stream.of("throws", "rolled-back").map(shop::statusOf)).containsOnly(OrderInfo.Status.PENDING);
            assertThat(shop.count("order_timeout_outbox")).isZero();
            ReadDeliveries.EventDeliveries told = shop.useCases()
                    .readDeliveries()
                    .ofOrder("paid")
                    .orElseThrow()
                    .get(0);
            assertThat(told.deliveries()).extracting(Delivery::status).containsExactly(DeliveryStatus.DELIVERED);
            assertThat(shop.bean(Inline.class).eventIds).startsWith(told.event().id());
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aPaymentThatRacesTheDeadlineIsHandledOnceEitherWay(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Inline.class))) {
            AtomicInteger late = new AtomicInteger();
            Shop.inParallel(
                    4,
                    thread -> IntStream.range(0, 25).forEach(n -> {
                        String id = thread + "-" + n;
                        shop.checkout(NewOrder.of(id).timeout(Duration.ofMillis(n % 5 == 0 ? 60_000 : 1 + n)));
                        LockSupport.parkNanos(Duration.ofMillis(12).toNanos());
                        late.addAndGet(shop.timeouts().pay(id, "p") == PayResult.PAID ? 0 : 1);
                    }));

            await().until(() -> shop.count("order_timeout_outbox") == 0);
            assertThat(handledOnce(shop)).hasSize(100);
            assertThat(shop.bean(Inline.class).refunds).hasSize(late.get());
        }
    }

    @Test
    void aPaidHandlerCanHaveItsOrderRefunded() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(Inline.class))) {
            shop.checkout(NewOrder.of("sold-out").decimalAmount(new BigDecimal("19.99"), "CNY"));

            assertThat(shop.timeouts()
                            .pay("sold-out", NewPayment.of("p1").amount(1999).metadata(Map.of("channel", "alipay"))))
                    .isEqualTo(PayResult.PAID);

            assertThat(shop.timeouts().refund("sold-out", "again")).isEqualTo(ChangeResult.DONE);
            await().until(() -> shop.count("order_timeout_outbox") == 0);
            assertThat(shop.bean(Inline.class).refunds).singleElement().satisfies(refund -> {
                assertThat(refund.reason()).isEqualTo(RefundEvent.Reason.REQUESTED);
                assertThat(refund.decimalAmount()).isEqualTo(new BigDecimal("19.99"));
                assertThat((Object) refund.paymentMetadataAs(Map.class)).isEqualTo(Map.of("channel", "alipay"));
                assertThat(refund.order().note()).isEqualTo("out of stock");
                assertThat(refund.order().refundedAt()).isEqualTo(refund.timestamp());
            });
        }
    }

    /** The manual's recipe for an admin application. */
    @Test
    void anAdminApplicationsCallReachesTheStorefrontsHandlerAfterTheCommit() {
        Shop.Schema schema = Shop.Schema.inMemory();
        try (Shop storefront = Shop.start(schema, List.of(Inline.class));
                Shop admin = Shop.start(
                        schema, List.of(), "spring.application.name=admin", "order-timeout.worker.enabled=false")) {
            storefront.checkout(NewOrder.of("A1"));

            admin.timeouts().cancel("A1", "admin: ann");

            await().until(() -> handledOnce(storefront).size() == 1 && storefront.count("order_timeout_outbox") == 0);
            assertThat(storefront.timeouts().find("A1").orElseThrow().note()).isEqualTo("admin: ann");
        }
    }

    /** The same, where it shares the storefront's handlers and their name. Here it even runs before they are first registered. */
    @Test
    void whatAnInstanceWithoutWorkersHasHandledInlineIsNeverHandledAgain() {
        Shop.Schema schema = Shop.Schema.inMemory();
        try (Shop admin = Shop.start(
                schema,
                List.of(Inline.class),
                "spring.application.name=admin",
                "order-timeout.handlers.name=shop",
                "order-timeout.worker.enabled=false")) {
            admin.checkout(NewOrder.of("before"));
            admin.checkout(NewOrder.of("after"));
            admin.timeouts().cancel("before");
            assertThat(admin.count("order_timeout_receivers")).isZero();

            try (Shop storefront = Shop.start(schema, List.of(Inline.class))) {
                admin.timeouts().cancel("after");

                assertThat(handledOnce(admin)).containsExactly("after", "before");
                assertThat(storefront.useCases().manageDeliveries().replayMissed("shop:order.cancelled", Instant.EPOCH))
                        .isEqualTo(new ReplayResult.Replayed<>(0L));
                assertThat(admin.count("order_timeout_outbox")).isZero();
            }
        }
    }

    @Test
    void aFailureInACallbackAfterTheCommitKeepsNeitherHalf() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(Inline.class))) {
            shop.checkout(NewOrder.of("throws"));

            assertThatThrownBy(() -> shop.inTransaction(() ->
                            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                                @Override
                                public void afterCommit() {
                                    shop.timeouts().pay("throws", "p1");
                                }
                            })))
                    .hasMessage("out of order");

            assertThat(shop.statusOf("throws")).isEqualTo(OrderInfo.Status.PENDING);
            assertThat(handledOnce(shop)).isEmpty();
        }
    }

    @Test
    void itRunsUnderItsOrdersContextAndLeavesTheCallersInPlace() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(Tenants.class))) {
            Tenants.CURRENT.set("tea");
            shop.timeouts().placeAll(List.of(NewOrder.of("A1"), NewOrder.of("A2")));
            shop.timeouts().pay("A1", "p1");
            assertThat(Tenants.CURRENT.get()).isEqualTo("tea");
            Tenants.CURRENT.remove();
            shop.timeouts().pay("A2", "p2");

            assertThat(shop.bean(Tenants.class).seen).containsExactly("tea", "tea");
        }
    }

    @Test
    void aGroupsMethodsMustAgree() {
        assertThatThrownBy(() -> Shop.start(Shop.Schema.inMemory(), List.of(Disagreeing.class)))
                .hasStackTraceContaining("only some of its methods are inline");
    }

    private static List<String> handledOnce(Shop shop) {
        assertThat(shop.count("stock WHERE returned > 1")).isZero();
        return shop.sql().queryForList("SELECT id FROM stock WHERE returned = 1 ORDER BY id", String.class);
    }
}
