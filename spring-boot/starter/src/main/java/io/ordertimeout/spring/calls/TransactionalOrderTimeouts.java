package io.ordertimeout.spring.calls;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OrderConflictException;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderNotFoundException;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.support.ApiValues;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Each call checks its values before it joins the transaction, and throws its own exceptions after it has left. So a
 * caller that catches one can still commit.
 *
 * @param databases finds the database of an order's id
 * @param pausing takes null to pause until a resume
 * @param resuming takes null for the default grace
 */
public record TransactionalOrderTimeouts(
        Function<String, DatabaseCalls> databases,
        Consumer<@Nullable Duration> pausing,
        Consumer<@Nullable Duration> resuming)
        implements OrderTimeouts {

    @Override
    public OrderInfo place(NewOrder order) {
        return placeAll(List.of(order)).get(0);
    }

    @Override
    public List<OrderInfo> placeAll(List<NewOrder> orders) {
        Map<String, OrderInfo> placed = new HashMap<>();
        List<OrderInfo> taken = new ArrayList<>();
        byDatabase(orders)
                .forEach((database, terms) -> database.place(terms).forEach(outcome -> {
                    OrderInfo order = ApiValues.of(outcome.order());
                    placed.put(order.id(), order);
                    if (outcome instanceof PlaceOrders.Outcome.Cancelled
                            || outcome instanceof PlaceOrders.Outcome.Conflict) {
                        taken.add(order);
                    }
                }));
        if (!taken.isEmpty()) {
            throw new OrderConflictException(taken);
        }
        return orders.stream()
                .map(order -> requireNonNull(placed.get(order.id())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Override
    public int adopt(List<NewOrder> orders) {
        return Outages.call(() -> byDatabase(orders).entrySet().stream()
                .mapToInt(own -> own.getKey().adopt(own.getValue()))
                .sum());
    }

    @Override
    public PayResult pay(String id, NewPayment payment) {
        Payment checked = ApiValues.toPayment(payment);
        Refusal refusal = refusalOf(id, on -> on.managing().pay(id, checked));
        if (refusal == Refusal.TOO_MANY_PAYMENTS) {
            throw new IllegalStateException("The order " + id + " has " + Order.MOST_REFUNDS
                    + " refunded payments and records no more. Refund this one yourself.");
        }
        return refusal == null ? PayResult.PAID : PayResult.REFUND_REQUIRED;
    }

    @Override
    public ChangeResult cancel(String id, @Nullable String note) {
        Note checked = Note.of(note);
        return change(id, on -> on.cancelling().onRequest(id, checked));
    }

    @Override
    public ChangeResult refund(String id, @Nullable String note) {
        Note checked = Note.of(note);
        return change(id, on -> on.managing().refund(id, checked));
    }

    @Override
    public ChangeResult reschedule(String id, Duration timeout) {
        Deadline deadline = after(timeout);
        return change(id, on -> on.managing().reschedule(id, deadline));
    }

    @Override
    public ChangeResult reschedule(String id, Instant expiresAt) {
        Deadline deadline = at(expiresAt, databaseOf(id));
        return change(id, on -> on.managing().reschedule(id, deadline));
    }

    @Override
    public ChangeResult extend(String id, Duration by) {
        Duration checked = Durations.requirePositive("by", by);
        return change(id, on -> on.managing().extend(id, checked));
    }

    @Override
    public ChangeResult reprice(String id, long amount) {
        return reprice(id, new Money(amount, null));
    }

    @Override
    public ChangeResult reprice(String id, long amount, String currency) {
        return reprice(id, new Money(amount, currency));
    }

    @Override
    public Optional<OrderInfo> find(String id) {
        return databaseOf(id).find(id).map(ApiValues::of);
    }

    @Override
    public Duration timeLeft(String id) {
        DatabaseCalls database = databaseOf(id);
        Order order = database.find(id)
                .orElseThrow(() -> new OrderNotFoundException(id))
                .order();
        return order.timeLeft(database.clock().instant());
    }

    @Override
    public void pause() {
        Outages.run(() -> pausing.accept(null));
    }

    @Override
    public void pause(Duration duration) {
        Outages.run(() -> pausing.accept(Durations.requirePositive("duration", duration)));
    }

    @Override
    public void resume() {
        Outages.run(() -> resuming.accept(null));
    }

    @Override
    public void resume(Duration grace) {
        Outages.run(() -> resuming.accept(Durations.requireInRange("grace", grace)));
    }

    private ChangeResult reprice(String id, Money price) {
        return change(id, on -> on.managing().reprice(id, price));
    }

    private ChangeResult change(String id, Function<DatabaseCalls, Optional<OrderChange>> call) {
        Refusal refusal = refusalOf(id, call);
        return refusal == null ? ChangeResult.DONE : ChangeResult.valueOf(refusal.name());
    }

    private @Nullable Refusal refusalOf(String id, Function<DatabaseCalls, Optional<OrderChange>> call) {
        DatabaseCalls database = databaseOf(id);
        return database.change(() -> call.apply(database))
                .orElseThrow(() -> new OrderNotFoundException(id))
                .change()
                .refusal();
    }

    private DatabaseCalls databaseOf(String id) {
        return databases.apply(Ids.id("id", id));
    }

    /** Checks every order, and finds its database, before anything is written. */
    private Map<DatabaseCalls, List<OrderTerms>> byDatabase(List<NewOrder> orders) {
        Map<DatabaseCalls, List<OrderTerms>> terms = new LinkedHashMap<>();
        String context = orders.isEmpty()
                ? null
                : databaseOf(orders.get(0).id()).contexts().capture();
        for (NewOrder order : orders) {
            DatabaseCalls database = databaseOf(order.id());
            terms.computeIfAbsent(database, first -> new ArrayList<>()).add(termsOf(order, database, context));
        }
        return terms;
    }

    private static OrderTerms termsOf(NewOrder order, DatabaseCalls database, @Nullable String context) {
        return new OrderTerms(
                order.id(),
                order.timeout() != null
                        ? after(order.timeout())
                        : order.expiresAt() != null ? at(order.expiresAt(), database) : null,
                new Reminders(order.reminders()),
                order.customerId(),
                new Money(order.amount(), order.currency()),
                order.metadata() == null ? null : JsonObject.of("metadata", order.metadata()),
                context);
    }

    private static Deadline after(Duration timeout) {
        return new Deadline.After(Durations.requirePositive("timeout", timeout));
    }

    private static Deadline at(Instant expiresAt, DatabaseCalls database) {
        return Deadline.at("expiresAt", expiresAt, database.clock().instant());
    }
}
