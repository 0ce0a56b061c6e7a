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
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each call checks its values before it joins the transaction, so a caller that catches the exception can still commit. */
public final class TransactionalTimers implements Timers {

    /** Setting a timer, or only creating it. */
    @FunctionalInterface
    private interface Call {
        Change<Timer> apply(TimerId id, Deadline deadline, @Nullable JsonObject payload, @Nullable String context);
    }

    private final ManageTimers timers;
    private final ShopTransactions transactions;
    private final Contexts contexts;
    private final Clock clock;

    public TransactionalTimers(ManageTimers timers, ShopTransactions transactions, Contexts contexts, Clock clock) {
        this.timers = timers;
        this.transactions = transactions;
        this.contexts = contexts;
        this.clock = clock;
    }

    @Override
    public TimerInfo set(String kind, String key, Duration delay, @Nullable Object payload) {
        return ApiValues.of(write(timers::set, new TimerId(kind, key), after(delay), payload)
                .after());
    }

    @Override
    public TimerInfo set(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return ApiValues.of(
                write(timers::set, new TimerId(kind, key), at(fireAt), payload).after());
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Duration delay, @Nullable Object payload) {
        return write(timers::create, new TimerId(kind, key), after(delay), payload)
                        .refusal()
                == null;
    }

    @Override
    public boolean setIfAbsent(String kind, String key, Instant fireAt, @Nullable Object payload) {
        return write(timers::create, new TimerId(kind, key), at(fireAt), payload)
                        .refusal()
                == null;
    }

    @Override
    public boolean cancel(String kind, String key) {
        TimerId id = new TimerId(kind, key);
        return transactions
                .write(() -> timers.cancel(id))
                .filter(change -> change.refusal() == null)
                .isPresent();
    }

    @Override
    public Optional<TimerInfo> find(String kind, String key) {
        TimerId id = new TimerId(kind, key);
        return transactions.read(() -> timers.find(id)).map(ApiValues::of);
    }

    private Change<Timer> write(Call call, TimerId id, Deadline deadline, @Nullable Object payload) {
        String text = JsonText.write("payload", payload);
        JsonObject json = text == null ? null : JsonObject.of("payload", text);
        String context = contexts.capture();
        Ids.context(context);
        return transactions.write(() -> call.apply(id, deadline, json, context));
    }

    private static Deadline after(Duration delay) {
        return new Deadline.After(Durations.requireInRange("delay", delay));
    }

    private Deadline at(Instant fireAt) {
        return Deadline.at("fireAt", fireAt, clock.instant());
    }
}
