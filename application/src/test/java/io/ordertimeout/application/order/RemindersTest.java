package io.ordertimeout.application.order;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Payment;
import org.junit.jupiter.api.Test;

/** No reminder is sent that would be wrong. */
class RemindersTest {
    private final UseCases service = new UseCases();

    @Test
    void noneIsSentThatWasPastWhenTheOrderWasPlaced() {
        service.place("A", ofMinutes(5), ofMinutes(10));

        service.advance(ofMinutes(4));

        assertThat(service.eventTypes()).isEmpty();
    }

    @Test
    void noneIsSentForAPaidOrder() {
        service.place("A", ofHours(1), ofMinutes(30));
        service.orders.pay("A", new Payment("p1"));

        service.advance(ofMinutes(45));

        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_PAID);
    }

    @Test
    void noneIsSentAfterAnOutageThatOutlastedTheDeadline() {
        service.place("A", ofMinutes(15), ofMinutes(5));

        service.advance(ofMinutes(20));

        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_CANCELLED);
    }

    @Test
    void ofThoseThatAnOutageMissedOnlyTheLatestIsSent() {
        service.place("A", ofHours(1), ofMinutes(50), ofMinutes(40), ofMinutes(1));

        service.advance(ofMinutes(30));
        service.advance(ofMinutes(1));

        assertThat(service.stores.events())
                .extracting(Event::detail)
                .containsExactly(new EventDetail.Reminder(ofMinutes(40)));
    }
}
