package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A shop that had orders before it had the starter. */
class AdoptionTest {
    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void severalInstancesAdoptEachOrderOnceAndLeaveKnownOnesAlone(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of())) {
            OrderInfo known = shop.timeouts().place(NewOrder.of("A7").amount(1));
            shop.timeouts().place(NewOrder.of("A8"));
            shop.timeouts().cancel("A8");
            List<NewOrder> unpaid = IntStream.range(0, 1_200)
                    .mapToObj(n -> NewOrder.of("A" + n).timeout(Shop.HOUR))
                    .toList();
            AtomicInteger placed = new AtomicInteger();

            Shop.inParallel(3, n -> placed.addAndGet(shop.timeouts().adopt(unpaid)));

            assertThat(placed).hasValue(1_198);
            assertThat(shop.count("order_timeout_orders")).isEqualTo(1_200);
            assertThat(shop.timeouts().find("A7")).contains(known);
            assertThat(shop.timeouts().timeLeft("A9")).isBetween(Duration.ofMinutes(55), Shop.HOUR);
            assertThat(shop.timeouts().timeLeft("A8")).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void instancesThatAdoptInTheirOwnTransactionsDoNotDeadlock(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of())) {
            AtomicInteger placed = new AtomicInteger();

            Shop.inParallel(3, seed -> {
                List<NewOrder> unpaid = new ArrayList<>(IntStream.range(0, 600)
                        .mapToObj(n -> NewOrder.of("A" + n))
                        .toList());
                Collections.shuffle(unpaid, new Random(seed));
                shop.inTransaction(() -> placed.addAndGet(shop.timeouts().adopt(unpaid)));
            });

            assertThat(placed).hasValue(600);
            assertThat(shop.count("order_timeout_orders")).isEqualTo(600);
        }
    }

    @Test
    void oneBadOrderPlacesNone() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of())) {
            assertThatThrownBy(() -> shop.timeouts().adopt(List.of(NewOrder.of("A1"), NewOrder.of(" A2"))))
                    .isInstanceOf(IllegalArgumentException.class);

            assertThatThrownBy(() -> shop.timeouts().timeLeft("A1")).isInstanceOf(OrderNotFoundException.class);
        }
    }

    @Test
    void theManualsCallbackTakesOrdersFromBeforeTheSwitch() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of())) {
            List<String> refunded = new ArrayList<>();

            onCallback(shop, new OldOrder("unpaid", true, null), "p1", refunded);
            onCallback(shop, new OldOrder("unpaid", false, "p1"), "p1", refunded);
            onCallback(shop, new OldOrder("paid", false, "p2"), "p2", refunded);
            onCallback(shop, new OldOrder("paid", false, "p2"), "second", refunded);
            onCallback(shop, new OldOrder("cancelled", false, null), "late", refunded);

            assertThat(shop.statusOf("unpaid")).isEqualTo(OrderInfo.Status.PAID);
            assertThat(shop.count("order_timeout_orders")).isOne();
            assertThat(refunded).containsExactly("second", "late");
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void inTheManualsCallbackAnOverdueOrderCannotTimeOutBetweenAdoptAndPay(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of())) {
            shop.inTransaction(() -> {
                shop.timeouts()
                        .adopt(List.of(NewOrder.of("overdue")
                                .expiresAt(shop.engine().clock().instant().minusSeconds(60))));
                // An order that falls due later times out meanwhile, so the first has had its chance.
                Shop.elsewhere(() -> {
                            shop.timeouts().place(NewOrder.of("other").timeout(Shop.SOON));
                            await().until(() -> shop.statusOf("other") == OrderInfo.Status.CANCELLED);
                        })
                        .join();

                assertThat(shop.timeouts().pay("overdue", "p1")).isEqualTo(PayResult.PAID);
            });

            assertThat(shop.statusOf("overdue")).isEqualTo(OrderInfo.Status.PAID);
        }
    }

    private record OldOrder(String no, boolean isUnpaid, String tradeNo) {}

    private static void onCallback(Shop shop, OldOrder order, String tradeNo, List<String> refunded) {
        OrderTimeouts timeouts = shop.timeouts();
        shop.inTransaction(() -> {
            if (order.isUnpaid()) {
                timeouts.adopt(List.of(NewOrder.of(order.no())));
            }
            try {
                timeouts.pay(order.no(), NewPayment.of(tradeNo));
            } catch (OrderNotFoundException endedBeforeTheSwitch) {
                if (!tradeNo.equals(order.tradeNo())) {
                    refunded.add(tradeNo);
                }
            }
        });
    }
}
