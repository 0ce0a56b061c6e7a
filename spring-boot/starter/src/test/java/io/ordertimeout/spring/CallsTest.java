package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What each call of the public API answers. The domain's tests have the rules. */
class CallsTest {

    static class History {
        final Queue<OrderEvent> events = new ConcurrentLinkedQueue<>();

        @OnOrderEvent
        void note(List<OrderEvent> due) {
            events.addAll(due);
        }
    }

    private final Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(History.class));
    private final OrderTimeouts timeouts = shop.timeouts();
    private final Timers timers = shop.timers();

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void anOrdersWholeStory() {
        OrderInfo placed = timeouts.place(
                NewOrder.of("A/1 茶").amount(100, "cny").customerId("u1").metadata("{ \"price\": 1.50 }"));
        Instant later = placed.createdAt().plus(Duration.ofDays(1));
        assertThat(placed)
                .isEqualTo(new OrderInfo(
                        "A/1 茶",
                        OrderInfo.Status.PENDING,
                        placed.createdAt(),
                        placed.createdAt().plus(Duration.ofMinutes(15)),
                        null,
                        null,
                        null,
                        100L,
                        "CNY",
                        "u1",
                        "{\"price\":1.50}",
                        null,
                        null,
                        null));

        assertThat(timeouts.reschedule(placed.id(), later)).isEqualTo(ChangeResult.DONE);
        assertThat(timeouts.extend(placed.id(), Shop.HOUR)).isEqualTo(ChangeResult.DONE);
        assertThat(timeouts.reprice(placed.id(), 80)).isEqualTo(ChangeResult.DONE);
        assertThat(timeouts.pay(placed.id(), "P1", 80, "USD")).isEqualTo(PayResult.REFUND_REQUIRED);
        assertThat(timeouts.pay(placed.id(), "P2", 80, "CNY")).isEqualTo(PayResult.PAID);
        assertThat(timeouts.pay(placed.id(), "P2")).isEqualTo(PayResult.PAID);
        assertThat(timeouts.cancel(placed.id())).isEqualTo(ChangeResult.ORDER_PAID);
        assertThat(timeouts.reschedule(placed.id(), Shop.HOUR)).isEqualTo(ChangeResult.ORDER_PAID);

        assertThat(timeouts.find(placed.id()).orElseThrow())
                .extracting(OrderInfo::expiresAt, OrderInfo::amount, OrderInfo::paymentId)
                .containsExactly(later.plus(Shop.HOUR), 80L, "P2");
        await().untilAsserted(() -> assertThat(shop.bean(History.class).events)
                .extracting(OrderEvent::type)
                .containsExactlyInAnyOrder(
                        OrderEvent.Type.RESCHEDULED,
                        OrderEvent.Type.RESCHEDULED,
                        OrderEvent.Type.REPRICED,
                        OrderEvent.Type.REFUND_REQUIRED,
                        OrderEvent.Type.PAID));
    }

    @Test
    void aTimersWholeStory() {
        assertThat(timers.cancel("review", "A1")).isFalse();
        assertThat(timers.set("review", "A1", Shop.HOUR, Map.of("stars", 5)).payload())
                .isEqualTo("{\"stars\":5}");
        assertThat(timers.cancel("review", "A1")).isTrue();
        assertThat(timers.setIfAbsent("review", "A1", Shop.HOUR)).isFalse();

        timers.set("review", "A1", Duration.ZERO);

        await().until(() -> timers.find("review", "A1").orElseThrow().status() == TimerInfo.Status.FIRED);
        assertThat(timers.cancel("review", "A1")).isFalse();
    }

    @Test
    void pausesAndResumes() {
        timeouts.pause();
        assertThat(shop.healthCodes()).contains("paused");

        timeouts.resume(Duration.ZERO);
        assertThat(shop.healthCodes()).isEmpty();
    }

    @Test
    void metadataComesBackAsTheRecordThatWentIn() {
        record Line(String sku, int count) {}
        timeouts.place(NewOrder.of("A1").metadata(new Line("tea", 2)));

        assertThat(timeouts.find("A1").orElseThrow().metadataAs(Line.class)).isEqualTo(new Line("tea", 2));
    }

    @Test
    void metadataMayHoldTimes() {
        assertThat(NewOrder.of("A1").metadata(Map.of("at", Instant.EPOCH)).metadata())
                .isEqualTo("{\"at\":\"1970-01-01T00:00:00Z\"}");
    }

    @Test
    void aWrongValueIsRefusedByName() {
        assertThatThrownBy(() -> NewOrder.of("A1").timeout(Shop.HOUR).expiresAt(Instant.EPOCH))
                .hasMessageContaining("not both");
        assertThatThrownBy(() -> NewOrder.of("A1").metadata("{\"sku\": ")).hasMessageStartingWith("metadata must be");
        assertThatThrownBy(() -> timeouts.place(NewOrder.of("A1").metadata(List.of(1))))
                .hasMessageStartingWith("metadata must be a JSON object");
        assertThatThrownBy(() -> timeouts.place(NewOrder.of("A1").timeout(Duration.ZERO)))
                .hasMessageStartingWith("timeout must");
        assertThatThrownBy(() -> timeouts.place(NewOrder.of("A1").expiresAt(Instant.EPOCH)))
                .hasMessageStartingWith("expiresAt must");
        assertThatThrownBy(() -> timers.set("a b", "A1", Shop.HOUR)).hasMessageStartingWith("kind must");
        assertThatThrownBy(() -> timeouts.pay("A1", null, 1)).hasMessage("paymentId is required");
        assertThatThrownBy(() -> timers.set(null, "A1", Shop.HOUR)).hasMessage("kind is required");
        assertThatThrownBy(() -> timers.set("review", "A1", (Duration) null)).hasMessage("delay is required");
        assertThatThrownBy(() -> timers.set("review", "A1", (Instant) null)).hasMessage("fireAt is required");
        assertThatThrownBy(() -> NewOrder.of(null)).hasMessage("id is required");
        assertThat(timeouts.placeAll(List.of())).isEmpty();
        assertThat(shop.count("order_timeout_orders")).isZero();
    }
}
