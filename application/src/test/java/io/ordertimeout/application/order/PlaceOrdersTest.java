package io.ordertimeout.application.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.order.PlaceOrders.Outcome;
import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlaceOrdersTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final OrderTerms TERMS = SampleOrders.terms("A", HOUR);

    private final UseCases service = new UseCases();

    @Test
    void anOrderWithoutADeadlineGetsTheDefaultTimeout() {
        Outcome outcome = place(new OrderTerms("A", null, Reminders.NONE, null, Money.UNSTATED, null));

        assertThat(outcome)
                .isEqualTo(new Outcome.Created(service.orders.find("A").orElseThrow()));
        assertThat(service.order("A").expiresAt())
                .isEqualTo(service.clock.instant().plus(UseCases.DEFAULT_TIMEOUT));
        assertThat(service.published).containsExactly(Change.created(service.order("A"), service.clock.instant()));
    }

    /** The first call may have died between its commit and the scheduling of its alarm. */
    @Test
    void aRepeatLeavesTheDeadlineAloneAndIsPublishedAgain() {
        PlacedOrder first = place(TERMS).order();
        service.advance(Duration.ofMinutes(1));
        service.published.clear();

        assertThat(place(TERMS)).isEqualTo(new Outcome.Repeated(first));
        assertThat(service.published).containsExactly(Change.none(first.order(), service.clock.instant()));
    }

    @Test
    void otherValuesConflictAndChangeNothing() {
        PlacedOrder first = place(TERMS).order();
        service.published.clear();

        assertThat(place(SampleOrders.terms("A", HOUR.multipliedBy(2)))).isEqualTo(new Outcome.Conflict(first));
        assertThat(service.orders.find("A")).contains(first);
        assertThat(service.published).isEmpty();
    }

    @Test
    void theComparatorSaysWhetherOtherMetadataIsARepeat() {
        place(withMetadata("{\"a\":1,\"b\":2}"));
        List<OrderTerms> reordered = List.of(withMetadata("{\"b\":2,\"a\":1}"));

        assertThat(comparingAs(true).place(reordered)).singleElement().isInstanceOf(Outcome.Repeated.class);
        assertThat(comparingAs(false).place(reordered)).singleElement().isInstanceOf(Outcome.Conflict.class);
    }

    @Test
    void aRepeatSucceedsOnceTheOrderIsPaidButNotOnceItIsCancelled() {
        OrderTerms abandoned = SampleOrders.terms("B", HOUR);
        service.placeOrders.place(List.of(TERMS, abandoned));
        service.orders.pay("A", new Payment("p1"));
        service.advance(HOUR);

        assertThat(place(TERMS)).isInstanceOf(Outcome.Repeated.class);
        assertThat(place(abandoned)).isInstanceOf(Outcome.Cancelled.class);
    }

    @Test
    void ofOneIdInAListTheFirstCounts() {
        assertThat(service.placeOrders.place(List.of(
                        TERMS, TERMS, SampleOrders.terms("A", Duration.ofDays(1)), SampleOrders.terms("B", HOUR))))
                .hasExactlyElementsOfTypes(
                        Outcome.Created.class, Outcome.Repeated.class, Outcome.Conflict.class, Outcome.Created.class);
    }

    private Outcome place(OrderTerms terms) {
        return service.placeOrders.place(List.of(terms)).get(0);
    }

    private PlaceOrders comparingAs(boolean same) {
        return new PlaceOrders(service.stores.orders(), HOUR, (a, b) -> same, changes -> {}, service.clock);
    }

    private static OrderTerms withMetadata(String json) {
        return new OrderTerms("A", null, Reminders.NONE, null, Money.UNSTATED, new JsonObject(json));
    }
}
