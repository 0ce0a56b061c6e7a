package io.ordertimeout.spring.engine;

import static io.ordertimeout.spring.engine.FakeEndpoint.failure;
import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ManageDeliveries.ForgetResult;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.spring.testing.TestEngine;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What happens when a webhook's settings change. */
class ChangedReceiversTest extends EngineTest {

    @Test
    void aRolloutThatAddsATimerKindLosesNoEvent() {
        service.set("webhooks.shop.kinds", "welcome").start();
        try (TestEngine newer =
                service.set("webhooks.shop.kinds", "welcome,review").startSecondInstance()) {
            IntStream.range(0, 20).forEach(n -> newer.setTimer("review", "both" + n, ofMillis(1)));
        }
        IntStream.range(0, 20).forEach(n -> service.setTimer("review", "older" + n, ofMillis(1)));

        // A timer that only the stopped instance had queued waits for the sweep.
        eventually().until(() -> service.useCases().readStatus().status().pendingTimers() == 0);
        service.awaitBacklog("shop", 0, 0);

        assertThat(shop.calls().stream().map(Event::id).distinct()).hasSize(40);
    }

    @Test
    void aTimerThatNobodyTakesIsSeenAtOnceAndCanBeReplayed() {
        service.set("webhooks.shop.types", "order.cancelled,order.refund_required")
                .start();
        Instant start = service.clock().instant();
        assertThat(service.healthIssues()).isEmpty();

        service.setTimer("welcome", "u42", ofHours(1));
        assertThat(service.healthIssues()).containsExactly("unheard_events");
        service.setTimer("welcome", "u42", ofMillis(1));
        eventually().until(() -> service.useCases().readStatus().status().pendingTimers() == 0);
        service.awaitBacklog("shop", 0, 0);
        assertThat(service.healthIssues()).containsExactly("unheard_events");

        service.close();
        service.unset("webhooks.shop.types").start();
        assertThat(service.healthIssues()).isEmpty();
        assertThat(service.useCases().manageDeliveries().replayMissed("shop", start))
                .isEqualTo(new ReplayResult.Replayed<>(1L));
        service.awaitBacklog("shop", 0, 0);
        assertThat(service.useCases().manageDeliveries().replayMissed("shop", start))
                .isEqualTo(new ReplayResult.Replayed<>(0L));
        assertThat(shop.calls()).extracting(EngineTest::type).containsExactly(EventType.TIMER_FIRED);
    }

    @Test
    void aTimerMayGoUnheardIfItIsIgnoredOrAnyInstanceServesTheFeed() {
        service.set("webhooks.shop.types", "order.cancelled")
                .set("ignored-events", "audit")
                .start();
        service.setTimer("audit", "u42", ofHours(1));
        assertThat(service.healthIssues()).isEmpty();
        service.setTimer("welcome", "u42", ofHours(1));
        assertThat(service.healthIssues()).containsExactly("unheard_events");

        try (TestEngine second = service.startSecondInstance()) {
            second.feed();
        }

        assertThat(service.healthIssues()).isEmpty();
    }

    @Test
    void aRenamedWebhookIsReplayedUnderItsNewNameAndForgottenUnderItsOld() {
        shop.answer(failure());
        service.set("webhooks.shop.retry-delays", "10ms").start();
        Instant start = service.clock().instant();
        service.placeDue("A", 1);
        service.awaitBacklog("shop", 0, 1);
        service.close();
        FakeEndpoint<Event, Acknowledgement> store = addWebhook("store");
        service.unset("webhooks.shop").start();
        ManageDeliveries operator = service.useCases().manageDeliveries();

        assertThat(operator.replay(
                        service.deliveries(DeliveryStatus.DEAD).get(0).id()))
                .isInstanceOf(ReplayResult.ReceiverAbsent.class);
        assertThat(operator.replayMissed("shop", start)).isInstanceOf(ReplayResult.ReceiverAbsent.class);
        assertThat(service.deliveries(DeliveryStatus.DEAD)).hasSize(1);
        assertThat(service.healthIssues()).containsExactly("receiver_absent", "dead_deliveries");
        service.awaitBacklog("shop", 0, 1);

        assertThat(operator.replayMissed("store", start)).isEqualTo(new ReplayResult.Replayed<>(1L));
        store.awaitCalls(1);
        assertThat(operator.forget("store")).isEqualTo(ForgetResult.IN_USE);
        assertThat(operator.forget("shop")).isEqualTo(ForgetResult.FORGOTTEN);
        assertThat(operator.forget("shop")).isEqualTo(ForgetResult.NOT_FOUND);
        assertThat(service.deliveries(DeliveryStatus.DEAD)).isEmpty();
    }
}
