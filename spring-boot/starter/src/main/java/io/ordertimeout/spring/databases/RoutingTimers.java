package io.ordertimeout.spring.databases;

import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.spring.TimerInfo;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes each call on to the engine of its timer's database. */
record RoutingTimers(Function<TimerId, Timers> timersOf) implements Timers {

    @Override
    public TimerInfo set(String kind, String key, Duration delay, @Nullable Object payload) {
        return of(kind, key).set(kind, key, delay, payload);
    }

    @Override
    public TimerInfo set(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return of(kind, key).set(kind, key, fireAt, payload);
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Duration delay, @Nullable Object payload) {
        return of(kind, key).setIfAbsent(kind, key, delay, payload);
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return of(kind, key).setIfAbsent(kind, key, fireAt, payload);
    }

    @Override
    public boolean cancel(String kind, String key) {
        return of(kind, key).cancel(kind, key);
    }

    @Override
    public Optional<TimerInfo> find(String kind, String key) {
        return of(kind, key).find(kind, key);
    }

    private Timers of(String kind, String key) {
        return timersOf.apply(new TimerId(kind, key));
    }
}
