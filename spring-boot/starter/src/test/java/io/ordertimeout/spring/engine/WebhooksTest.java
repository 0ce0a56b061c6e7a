package io.ordertimeout.spring.engine;

import static io.ordertimeout.spring.engine.FakeEndpoint.failure;
import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.spring.testing.TestEngine;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebhooksTest extends EngineTest {
    @Test
    void stockIsReturnedOnceWhenTheBuyerAndTheAlarmsCoincide() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        shop.answer(call -> seen.add(call.id()) ? failure() : OK);
        service.set("webhooks.shop.retry-delays", "50ms").start();

        service.placeDue("A", 15);
        IntStream.range(0, 30).parallel().forEach(n -> {
            if (n % 2 == 0) {
                service.useCases().cancelOrder().onRequest("A" + n / 2, null);
            } else {
                service.useCases().cancelOrder().onAlarms(List.of("A" + n / 2), FiredBy.SWEEP);
            }
        });

        service.awaitBacklog("shop", 0, 0);
        for (int n = 0; n < 15; n++) {
            assertThat(service.eventTypes("A" + n)).containsExactly("order.cancelled");
            String id = service.history("A" + n).get(0).event().id();
            assertThat(about("A" + n)).extracting(Event::id).containsExactly(id, id);
        }
    }

    /** The call never ends, so the others cannot have waited for it, however slow the machine is. */
    @Test
    void aCallThatHangsHoldsUpNoOtherEvent() {
        shop.answer(call -> subject(call).equals("hanging0") ? shop.hang() : OK);
        service.start();
        service.placeDue("hanging", 1);
        shop.awaitCalls(1);

        service.placeDue("A", 100);

        assertThat(shop.awaitCalls(101)).extracting(EngineTest::subject).doesNotHaveDuplicates();
        service.awaitBacklog("shop", 1, 0);
    }

    @Test
    void badOrdersHoldUpNoOtherAndEndDeadButReplayable() {
        shop.answer(call -> Set.of("A0", "A1").contains(subject(call)) ? failure() : OK);
        service.set("webhooks.shop.retry-delays", "50ms").start();
        service.placeDue("A", 100);

        eventually().until(() -> service.useCases().readStatus().status().pendingOrders() == 0);
        service.awaitBacklog("shop", 0, 2);
        assertThat(shop.calls().stream().map(EngineTest::subject).distinct()).hasSize(100);
        List<Delivery> dead = service.deliveries(DeliveryStatus.DEAD);
        assertThat(dead)
                .extracting(Delivery::attempts, Delivery::lastError)
                .containsExactly(tuple(2, "HTTP 500"), tuple(2, "HTTP 500"));
        assertThat(service.useCases().readStatus().issues())
                .extracting(HealthIssue::code)
                .containsExactly("dead_deliveries");

        shop.answer(OK);
        assertThat(service.useCases().manageDeliveries().replay(dead.get(0).id()))
                .isInstanceOf(ReplayResult.Replayed.class);
        service.awaitBacklog("shop", 0, 1);
        assertThat(service.useCases().manageDeliveries().replayDead()).isEqualTo(1);
        service.awaitBacklog("shop", 0, 0);
        dead.forEach(delivery -> assertThat(shop.calls())
                .filteredOn(call -> call.id().equals(delivery.eventId()))
                .hasSize(3));
        assertThat(service.useCases().readStatus().issues()).isEmpty();
    }

    @Test
    void aDeliveryThatIsReplayedDuringItsLastAttemptIsSent() {
        shop.answer(call -> {
            int attempt = shop.calls().size();
            if (attempt == 2) {
                service.useCases()
                        .manageDeliveries()
                        .replay(service.deliveries(DeliveryStatus.RETRYING)
                                .get(0)
                                .id());
            }
            return attempt <= 2 ? failure() : OK;
        });
        service.set("webhooks.shop.retry-delays", "50ms").start();

        service.placeDue("A", 1);

        shop.awaitCalls(3);
        service.awaitBacklog("shop", 0, 0);
        assertThat(shop.calls()).hasSize(3);
    }

    @Test
    void waitingRetriesAreSentWhenTheOperatorSaysSo() {
        shop.answer(failure());
        service.set("webhooks.shop.retry-delays", "1h").start();
        service.placeDue("A", 3);
        eventually().until(() -> service.deliveries(DeliveryStatus.RETRYING).size() == 3);
        shop.answer(OK);

        assertThat(service.useCases().manageDeliveries().replayRetrying("shop"))
                .isEqualTo(new ReplayResult.Replayed<>(3L));

        service.awaitBacklog("shop", 0, 0);
        assertThat(shop.calls()).hasSize(6);
    }

    @Test
    void goodEventsDoNotWaitForAThousandBadOnes() {
        shop.answer(call -> subject(call).startsWith("bad") ? failure() : OK);
        service.set("webhooks.shop.retry-delays", "1h").start();
        service.placeDue("bad", 1_000);
        eventually().until(() -> service.useCases().readStatus().status().pendingOrders() == 0);
        shop.awaitCalls(25);

        service.place("good", ofMillis(1));
        eventually().until(() -> !about("good").isEmpty());
        assertThat(shop.calls().size()).isLessThan(500);
    }

    @Test
    void aHangingReceiverAndOneThatIsDownDelayNobodyElse() {
        FakeEndpoint<Event, Acknowledgement> hanging = addWebhook("hanging");
        FakeEndpoint<Event, Acknowledgement> down = addWebhook("down");
        hanging.answer(call -> hanging.hang());
        down.answer(failure());
        service.set("webhooks.hanging.max-concurrency", 4);
        service.set("webhooks.down.retry-delays", "100ms,".repeat(20) + "100ms").start();
        service.placeDue("A", 1_000);

        assertThat(shop.awaitCalls(1_000)).extracting(Event::id).doesNotHaveDuplicates();
        assertThat(hanging.awaitCalls(4)).hasSize(4);
        assertThat(down.calls().size()).isLessThan(500);

        down.answer(OK);
        service.awaitBacklog("down", 0, 0);
        assertThat(down.calls().stream().map(Event::id).distinct()).hasSize(1_000);
    }

    @Test
    void retryAfterPutsOffTheNextTry() {
        shop.answer(new CallResult.Failed<>("HTTP 429", ofHours(1)));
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
        FakeEndpoint<Event, Acknowledgement> mail = addWebhook("mail");
        service.set("webhooks.shop.types", "order.cancelled");
        service.set("webhooks.mail.types", "timer.fired,order.paid")
                .set("webhooks.mail.kinds", "welcome")
                .start();
        service.place("paid", ofHours(1));
        service.pay("paid", "p1");
        service.place("unpaid", ofMillis(1));
        service.setTimer("welcome", "withdrawn", ofHours(1));
        service.useCases().manageTimers().cancel(new TimerId("welcome", "withdrawn"));
        service.setTimer("review", "u42", ofMillis(1));
        service.setTimer("welcome", "u42", ofHours(1));
        service.setTimer("welcome", "u42", ofMillis(100));

        service.letPass(ofMillis(200));
        mail.awaitCalls(2);
        shop.awaitCalls(1);
        service.awaitBacklog("mail", 0, 0);
        service.awaitBacklog("shop", 0, 0);
        assertThat(shop.calls()).extracting(EngineTest::subject).containsExactly("unpaid");
        assertThat(mail.calls())
                .extracting(EngineTest::type, EngineTest::subject)
                .containsExactlyInAnyOrder(tuple(EventType.ORDER_PAID, "paid"), tuple(EventType.TIMER_FIRED, "u42"));
        assertThat(mail.calls())
                .filteredOn(Event.OfTimer.class::isInstance)
                .extracting(event -> ((Event.OfTimer) event).timer())
                .extracting(timer -> timer.id().kind(), Timer::payload)
                .containsExactly(tuple("welcome", new JsonObject("{\"for\":\"u42\"}")));
    }

    @Test
    void twoInstancesShareTheDeliveries() {
        // Neither can finish alone: its calls wait until more are under way than one instance may make.
        CountDownLatch underWay = new CountDownLatch(5);
        shop.answer(call -> {
            underWay.countDown();
            eventually().pollDelay(Duration.ZERO).until(() -> underWay.getCount() == 0);
            return OK;
        });
        service.set("webhooks.shop.max-concurrency", 4).start();
        try (TestEngine second = service.startSecondInstance()) {
            second.placeDue("A", 500);
            shop.awaitCalls(500);
            second.awaitBacklog("shop", 0, 0);
        }
        assertThat(shop.calls()).hasSize(500).extracting(Event::id).doesNotHaveDuplicates();
    }

    @Test
    void retentionSparesWhatAWebhookHasNotReceived() {
        shop.answer(call -> subject(call).equals("untold0") ? failure() : OK);
        service.set("webhooks.shop.retry-delays", "50ms")
                .set("retention", "100ms")
                .start();
        service.placeDue("untold", 1);
        service.awaitBacklog("shop", 0, 1);
        service.placeDue("told", 1);

        eventually().until(() -> !service.knows("told0"));
        assertThat(about("told0")).hasSize(1);
        eventually().until(() -> service.feed().size() == 1);
        assertThat(service.feed().get(0).id()).isEqualTo(about("untold0").get(0).id());

        assertThat(service.knows("untold0"))
                .as("an order stays until its events go")
                .isTrue();

        shop.answer(OK);
        service.useCases().manageDeliveries().replayDead();
        eventually().until(() -> service.feed().isEmpty() && !service.knows("untold0"));
        assertThat(about("untold0"))
                .hasSize(3)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("position")
                .containsOnly(about("untold0").get(0));
    }
}
