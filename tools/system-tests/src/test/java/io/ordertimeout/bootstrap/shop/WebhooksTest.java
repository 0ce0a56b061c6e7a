package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.bootstrap.shop.ServiceDriver.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.timer.TimerId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebhooksTest extends ShopTest {
    @Test
    void stockIsReturnedOnceWhenTheBuyerAndTheAlarmsCoincide() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        shop.answer(call -> seen.add(call.id()) ? Answer.status(500) : Answer.OK);
        service.set("webhooks.shop.retry-delays", "50ms").start();

        service.placeDue("A", 15);
        IntStream.range(0, 30).parallel().forEach(n -> {
            if (n % 2 == 0) {
                service.cancelOrder().onRequest("A" + n / 2);
            } else {
                service.cancelOrder().onAlarms(List.of("A" + n / 2), FiredBy.SWEEP);
            }
        });

        service.awaitBacklog("shop", 0, 0);
        for (int n = 0; n < 15; n++) {
            assertThat(service.eventTypes("A" + n)).containsExactly("order.cancelled");
            String id = service.history("A" + n).get(0).event().id();
            assertThat(about("A" + n, shop)).extracting(Call::id).containsExactly(id, id);
        }
    }

    /** The call never times out, so the others cannot have waited for it, however slow the machine is. */
    @Test
    void aCallThatHangsHoldsUpNoOtherEvent() {
        shop.answer(call -> orderId(call).equals("hanging0") ? Answer.HANG : Answer.OK);
        service.set("webhooks.shop.timeout", "10m").start();
        service.placeDue("hanging", 1);
        awaitCalls(shop, 1);

        service.placeDue("A", 100);

        assertThat(awaitCalls(shop, 101)).extracting(ShopTest::orderId).doesNotHaveDuplicates();
        service.awaitBacklog("shop", 1, 0);
    }

    /** No good event is sent here: on a busy machine it could outlast so short a timeout too. */
    @Test
    void aCallThatOutlastsItsTimeoutCountsAsAFailure() {
        shop.answer(Answer.HANG);
        service.set("webhooks.shop.retry-delays", "50ms")
                .set("webhooks.shop.timeout", "200ms")
                .start();

        service.placeDue("A", 1);

        service.awaitBacklog("shop", 0, 1);
        assertThat(service.deliveries(DeliveryStatus.DEAD))
                .extracting(Delivery::attempts, Delivery::lastError)
                .containsExactly(tuple(2, "timeout: no answer in time"));
    }

    @Test
    void badOrdersHoldUpNoOtherAndEndDeadButReplayable() {
        shop.answer(call -> Set.of("A0", "A1").contains(orderId(call)) ? Answer.status(500) : Answer.OK);
        service.set("webhooks.shop.retry-delays", "50ms").start();
        service.placeDue("A", 100);

        eventually().until(() -> service.readStatus().status().pendingOrders() == 0);
        service.awaitBacklog("shop", 0, 2);
        assertThat(shop.calls().stream().map(ShopTest::orderId).distinct()).hasSize(100);
        List<Delivery> dead = service.deliveries(DeliveryStatus.DEAD);
        assertThat(dead)
                .extracting(Delivery::attempts, Delivery::lastError)
                .containsExactly(tuple(2, "HTTP 500"), tuple(2, "HTTP 500"));
        assertThat(service.readStatus().issues()).extracting(HealthIssue::code).containsExactly("dead_deliveries");

        shop.answer(Answer.OK);
        assertThat(service.manageDeliveries().replay(dead.get(0).id())).isInstanceOf(ReplayResult.Replayed.class);
        service.awaitBacklog("shop", 0, 1);
        assertThat(service.manageDeliveries().replayDead()).isEqualTo(1);
        service.awaitBacklog("shop", 0, 0);
        dead.forEach(delivery -> assertThat(shop.calls())
                .filteredOn(call -> call.id().equals(delivery.eventId()))
                .hasSize(3));
        assertThat(service.readStatus().issues()).isEmpty();
    }

    @Test
    void aDeliveryThatIsReplayedDuringItsLastAttemptIsSent() {
        shop.answer(call -> {
            int attempt = shop.calls().size();
            if (attempt == 2) {
                service.manageDeliveries()
                        .replay(service.deliveries(DeliveryStatus.RETRYING)
                                .get(0)
                                .id());
            }
            return attempt <= 2 ? Answer.status(500) : Answer.OK;
        });
        service.set("webhooks.shop.retry-delays", "50ms").start();

        service.placeDue("A", 1);

        awaitCalls(shop, 3);
        service.awaitBacklog("shop", 0, 0);
        assertThat(shop.calls()).hasSize(3);
    }

    @Test
    void waitingRetriesAreSentWhenTheOperatorSaysSo() {
        shop.answer(Answer.status(503));
        service.set("webhooks.shop.retry-delays", "1h").start();
        service.placeDue("A", 3);
        eventually().until(() -> service.deliveries(DeliveryStatus.RETRYING).size() == 3);
        shop.answer(Answer.OK);

        assertThat(service.manageDeliveries().replayRetrying("shop")).isEqualTo(new ReplayResult.Replayed<>(3L));

        service.awaitBacklog("shop", 0, 0);
        assertThat(shop.calls()).hasSize(6);
    }

    @Test
    void goodEventsDoNotWaitForAThousandBadOnes() {
        shop.answer(call -> orderId(call).startsWith("bad") ? Answer.status(500) : Answer.OK);
        service.set("webhooks.shop.retry-delays", "1h").start();
        service.placeDue("bad", 1_000);
        eventually().until(() -> service.readStatus().status().pendingOrders() == 0);
        awaitCalls(shop, 25);

        service.place("good", ofMillis(1));
        eventually().until(() -> !about("good", shop).isEmpty());
        assertThat(shop.calls().size()).isLessThan(500);
    }

    @Test
    void aHangingReceiverAndOneThatIsDownDelayNobodyElse() {
        try (Receiver hanging = Receiver.start().answer(Answer.HANG);
                Receiver down = Receiver.start().answer(Answer.status(503))) {
            service.webhook("hanging", hanging).set("webhooks.hanging.timeout", "10m");
            service.set("webhooks.hanging.max-concurrency", 4);
            service.webhook("down", down)
                    .set("webhooks.down.retry-delays", "100ms,".repeat(20) + "100ms")
                    .start();
            service.placeDue("A", 1_000);

            assertThat(awaitCalls(shop, 1_000)).extracting(Call::id).doesNotHaveDuplicates();
            assertThat(awaitCalls(hanging, 4)).hasSize(4);
            assertThat(down.calls().size()).isLessThan(500);

            down.answer(Answer.OK);
            service.awaitBacklog("down", 0, 0);
            assertThat(down.calls().stream().map(Call::id).distinct()).hasSize(1_000);
        }
    }

    @Test
    void retryAfterPutsOffTheNextTry() {
        shop.answer(Answer.status(429).withHeader("Retry-After", "3600"));
        service.set("webhooks.shop.retry-delays", "50ms").start();
        Order order = service.place("A", ofMillis(1));

        List<Delivery> retrying =
                eventually().until(() -> service.deliveries(DeliveryStatus.RETRYING), list -> !list.isEmpty());
        assertThat(Duration.between(order.expiresAt(), retrying.get(0).nextAttemptAt()))
                .isBetween(ofMinutes(60), ofMinutes(62));
        assertThat(shop.calls()).hasSize(1);
    }

    @Test
    void eachReceiverGetsTheTypesAndKindsThatItAskedFor() {
        try (Receiver mail = Receiver.start()) {
            service.set("webhooks.shop.types", "order.cancelled").webhook("mail", mail);
            service.set("webhooks.mail.types", "timer.fired,order.paid")
                    .set("webhooks.mail.kinds", "welcome")
                    .start();
            service.place("paid", ofHours(1));
            service.pay("paid", "p1");
            service.place("unpaid", ofMillis(1));
            service.setTimer("welcome", "withdrawn", ofHours(1));
            service.manageTimers().cancel(new TimerId("welcome", "withdrawn"));
            service.setTimer("review", "u42", ofMillis(1));
            service.setTimer("welcome", "u42", ofHours(1));
            service.setTimer("welcome", "u42", ofMillis(100));

            service.letPass(ofMillis(200));
            awaitCalls(mail, 2);
            awaitCalls(shop, 1);
            service.awaitBacklog("mail", 0, 0);
            service.awaitBacklog("shop", 0, 0);
            assertThat(shop.calls()).extracting(ShopTest::orderId).containsExactly("unpaid");
            assertThat(mail.calls())
                    .extracting(
                            Call::type,
                            call -> call.data().path("kind").asString(""),
                            call -> call.data().at("/payload/for").asString(""))
                    .containsExactlyInAnyOrder(tuple("order.paid", "", ""), tuple("timer.fired", "welcome", "u42"));
        }
    }

    @Test
    void twoInstancesShareTheDeliveries() {
        // Neither can finish alone: its calls wait until more are under way than one instance may make.
        CountDownLatch underWay = new CountDownLatch(5);
        shop.answer(call -> {
            underWay.countDown();
            eventually().pollDelay(Duration.ZERO).until(() -> underWay.getCount() == 0);
            return Answer.OK;
        });
        service.set("webhooks.shop.max-concurrency", 4)
                .set("webhooks.shop.timeout", "10m")
                .start();
        try (ServiceDriver second = service.startSecondInstance()) {
            second.placeDue("A", 500);
            awaitCalls(shop, 500);
            second.awaitBacklog("shop", 0, 0);
        }
        assertThat(shop.calls()).hasSize(500).extracting(Call::id).doesNotHaveDuplicates();
    }

    @Test
    void retentionSparesWhatAWebhookHasNotReceived() {
        shop.answer(call -> orderId(call).equals("untold0") ? Answer.status(500) : Answer.OK);
        service.set("webhooks.shop.retry-delays", "50ms")
                .set("retention", "100ms")
                .start();
        service.placeDue("untold", 1);
        service.awaitBacklog("shop", 0, 1);
        service.placeDue("told", 1);

        eventually().until(() -> !service.knows("told0"));
        assertThat(about("told0", shop)).hasSize(1);
        eventually().until(() -> service.feed().size() == 1);
        assertThat(service.feed().get(0).id())
                .isEqualTo(about("untold0", shop).get(0).id());

        assertThat(service.knows("untold0"))
                .as("an order stays until its events go")
                .isTrue();

        shop.answer(Answer.OK);
        service.manageDeliveries().replayDead();
        eventually().until(() -> service.feed().isEmpty() && !service.knows("untold0"));
        assertThat(about("untold0", shop).stream().map(Call::body))
                .hasSize(3)
                .containsOnly(about("untold0", shop).get(0).body());
    }
}
