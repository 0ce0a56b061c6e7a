package io.ordertimeout.spring.calls;

import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.spring.TimerInfo;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.json.JsonText;
import io.ordertimeout.spring.support.ApiValues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Each call checks its values before it joins the transaction, so a caller that catches the exception can still commit.
 *
 * @param databases finds a timer's database
 */
public record TransactionalTimers(Function<TimerId, DatabaseCalls> databases) implements Timers {

    @Override
    public TimerInfo set(String kind, String key, Duration delay, @Nullable Object payload) {
        return ApiValues.of(write(kind, key, after(delay), payload, true).after());
    }

    @Override
    public TimerInfo set(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return ApiValues.of(write(kind, key, at(fireAt), payload, true).after());
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Duration delay, @Nullable Object payload) {
        return write(kind, key, after(delay), payload, false).refusal() == null;
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return write(kind, key, at(fireAt), payload, false).refusal() == null;
    }

    @Override
    public boolean cancel(String kind, String key) {
        TimerId id = new TimerId(kind, key);
        DatabaseCalls database = databases.apply(id);
        return database.transactions()
                .write(() -> database.timers().cancel(id))
                .filter(change -> change.refusal() == null)
                .isPresent();
    }

    @Override
    public Optional<TimerInfo> find(String kind, String key) {
        TimerId id = new TimerId(kind, key);
        DatabaseCalls database = databases.apply(id);
        return database.transactions().read(() -> database.timers().find(id)).map(ApiValues::of);
    }

    private Change<Timer> write(
            String kind, String key, Function<Clock, Deadline> due, @Nullable Object payload, boolean replaces) {
        TimerId id = new TimerId(kind, key);
        DatabaseCalls database = databases.apply(id);
        Deadline deadline = due.apply(database.clock());
        String text = JsonText.write("payload", payload);
        JsonObject json = text == null ? null : JsonObject.of("payload", text);
        String context = database.contexts().capture();
        Ids.context(context);
        ManageTimers timers = database.timers();
        return database.transactions()
                .write(() -> replaces
                        ? timers.set(id, deadline, json, context)
                        : timers.create(id, deadline, json, context));
    }

    private static Function<Clock, Deadline> after(Duration delay) {
        return clock -> new Deadline.After(Durations.requireInRange("delay", delay));
    }

    private static Function<Clock, Deadline> at(Instant fireAt) {
        return clock -> Deadline.at("fireAt", fireAt, clock.instant());
    }
}
