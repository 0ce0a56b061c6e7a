package io.ordertimeout.spring.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.settings.Backend;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One of several running instances, with shorthands for placing many orders and checking their endings. */
public final class ServiceInstance extends TestEngine {
    /** Started at once. Instances share a Redis's keys if they share a schema. */
    public ServiceInstance(Backend backend, DatabaseServer server, String schema, String redisUrl) {
        this(backend, server, schema, redisUrl, schema + ":");
    }

    public ServiceInstance(Backend backend, DatabaseServer server, String schema, String redisUrl, String keyPrefix) {
        super(server.settings(schema));
        set("backend", backend.label())
                .set("redis.url", redisUrl)
                .set("redis.key-prefix", keyPrefix)
                .start();
    }

    public Instant now() {
        return clock().instant();
    }

    /** Places {@code <prefix>0} to {@code <prefix><count - 1>}. */
    public void place(String prefix, int count, IntFunction<Instant> deadline) {
        for (int from = 0; from < count; from += 1_000) {
            List<OrderTerms> batch = IntStream.range(from, Math.min(count, from + 1_000))
                    .mapToObj(i -> new OrderTerms(
                            prefix + i, new Deadline.At(deadline.apply(i)), Reminders.NONE, null, Money.UNSTATED, null))
                    .toList();
            assertThat(useCases().placeOrders().place(batch)).hasOnlyElementsOfType(PlaceOrders.Outcome.Created.class);
        }
    }

    /** Whether the payment was accepted. */
    public boolean pay(String id) {
        return pay(id, "payment-" + id).refusal() == null;
    }

    /** Waits until nothing is pending, and checks that each order has one ending event and that none timed out early. */
    public List<Order> awaitEachEndedOnce(int count) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> useCases()
                        .search()
                        .orders(OrderCriteria.of(OrderStatus.PENDING), null, 1)
                        .items()
                        .isEmpty());
        List<Event.OfOrder> endings = await().atMost(Duration.ofMinutes(1))
                .until(() -> events(EventType.ORDER_PAID, EventType.ORDER_CANCELLED), all -> all.size() >= count);
        List<Order> orders =
                endings.stream().map(event -> event.order().order()).toList();
        assertThat(endings.stream().map(Event::id).distinct().count()).isEqualTo(count);
        assertThat(orders.stream().map(Order::id).distinct().count()).isEqualTo(count);
        assertThat(orders)
                .noneMatch(
                        order -> order.firedBy() != null && order.state().at().isBefore(order.expiresAt()));
        return orders;
    }

    public List<Event.OfOrder> events(EventType... types) {
        EventFilter filter = new EventFilter(Set.of(types), Set.of());
        List<Event.OfOrder> events = new ArrayList<>();
        FeedPage.Events page = null;
        do {
            page = (FeedPage.Events)
                    useCases().readFeed().read(page == null ? null : page.next(), filter, 1_000, Duration.ZERO);
            page.items().forEach(event -> events.add((Event.OfOrder) event));
        } while (!page.items().isEmpty());
        return events;
    }
}
