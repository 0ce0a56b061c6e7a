package io.ordertimeout.spring.databases;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OrderConflictException;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes each call on to the engine of its order's database. */
record RoutingOrderTimeouts(Function<String, OrderTimeoutEngine> engineOfId, PauseControl pauses)
        implements OrderTimeouts {

    @Override
    public OrderInfo place(NewOrder order) {
        return of(order.id()).place(order);
    }

    @Override
    public List<OrderInfo> placeAll(List<NewOrder> orders) {
        Map<String, OrderInfo> placed = new HashMap<>();
        List<OrderInfo> taken = new ArrayList<>();
        byDatabase(orders).forEach((database, own) -> {
            try {
                database.placeAll(own).forEach(order -> placed.put(order.id(), order));
            } catch (OrderConflictException conflict) {
                taken.addAll(conflict.existing());
            }
        });
        if (!taken.isEmpty()) {
            throw new OrderConflictException(taken);
        }
        return orders.stream()
                .map(order -> requireNonNull(placed.get(order.id())))
                .toList();
    }

    @Override
    public int adopt(List<NewOrder> orders) {
        return byDatabase(orders).entrySet().stream()
                .mapToInt(own -> own.getKey().adopt(own.getValue()))
                .sum();
    }

    @Override
    public PayResult pay(String id, NewPayment payment) {
        return of(id).pay(id, payment);
    }

    @Override
    public ChangeResult cancel(String id, @Nullable String note) {
        return of(id).cancel(id, note);
    }

    @Override
    public ChangeResult refund(String id, @Nullable String note) {
        return of(id).refund(id, note);
    }

    @Override
    public ChangeResult reschedule(String id, Duration timeout) {
        return of(id).reschedule(id, timeout);
    }

    @Override
    public ChangeResult reschedule(String id, Instant expiresAt) {
        return of(id).reschedule(id, expiresAt);
    }

    @Override
    public ChangeResult extend(String id, Duration by) {
        return of(id).extend(id, by);
    }

    @Override
    public ChangeResult reprice(String id, long amount) {
        return of(id).reprice(id, amount);
    }

    @Override
    public ChangeResult reprice(String id, long amount, String currency) {
        return of(id).reprice(id, amount, currency);
    }

    @Override
    public Optional<OrderInfo> find(String id) {
        return of(id).find(id);
    }

    @Override
    public Duration timeLeft(String id) {
        return of(id).timeLeft(id);
    }

    @Override
    public void pause() {
        pauses.pause(null, null);
    }

    @Override
    public void pause(Duration duration) {
        pauses.pause(Durations.requirePositive("duration", duration), null);
    }

    @Override
    public void resume() {
        pauses.resume(null);
    }

    @Override
    public void resume(Duration grace) {
        pauses.resume(Durations.requireInRange("grace", grace));
    }

    private OrderTimeouts of(String id) {
        return engineOfId.apply(Ids.id("id", id)).orders();
    }

    /** Finds every database before anything is written. */
    private Map<OrderTimeouts, List<NewOrder>> byDatabase(List<NewOrder> orders) {
        return orders.stream()
                .collect(Collectors.groupingBy(order -> of(order.id()), LinkedHashMap::new, Collectors.toList()));
    }
}
