package io.ordertimeout.application.timer;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStore;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets, cancels, reads and fires timers. */
@InboundPort
public final class ManageTimers {
    private final TimerStore timers;
    private final ChangeListener listener;
    private final Clock clock;

    public ManageTimers(TimerStore timers, ChangeListener listener, Clock clock) {
        this.timers = timers;
        this.listener = listener;
        this.clock = clock;
    }

    /** Creates the timer, or sets it anew whatever its status. The change has no {@code before} if it was created. */
    public Change<Timer> set(TimerId id, Deadline deadline, @Nullable JsonObject payload) {
        return set(id, deadline, payload, null);
    }

    public Change<Timer> set(TimerId id, Deadline deadline, @Nullable JsonObject payload, @Nullable String context) {
        return createOr(id, deadline, payload, context, (timer, now) -> timer.reset(deadline, payload, context, now));
    }

    /** Only creates, so that a job which runs twice does not send twice. */
    public Change<Timer> create(TimerId id, Deadline deadline, @Nullable JsonObject payload) {
        return create(id, deadline, payload, null);
    }

    public Change<Timer> create(TimerId id, Deadline deadline, @Nullable JsonObject payload, @Nullable String context) {
        return createOr(
                id,
                deadline,
                payload,
                context,
                (timer, now) -> Change.none(timer, now).withRefusal(Refusal.TIMER_EXISTS));
    }

    /** Empty for an unknown timer. */
    public Optional<Change<Timer>> cancel(TimerId id) {
        return timers.change(id, Timer::cancel).map(this::publish);
    }

    /** Empty for an unknown timer. Not safe to repeat: each call extends it again. */
    public Optional<Change<Timer>> extend(TimerId id, Duration by) {
        return timers.change(id, (timer, now) -> timer.extend(by, now)).map(this::publish);
    }

    /** Moves a pending timer. Empty for an unknown one. */
    public Optional<Change<Timer>> reschedule(TimerId id, Deadline deadline) {
        return timers.change(id, (timer, now) -> timer.reschedule(deadline, now))
                .map(this::publish);
    }

    /** Fires those of the timers that are due, in one transaction. */
    public void fireDue(Collection<String> paths, FiredBy firedBy) {
        listener.committed(timers.changeSkippingLocked(paths, (timer, now) -> timer.onAlarm(firedBy, now)));
    }

    public Optional<Timer> find(TimerId id) {
        return timers.find(id);
    }

    private Change<Timer> createOr(
            TimerId id,
            Deadline deadline,
            @Nullable JsonObject payload,
            @Nullable String context,
            Decision<Timer> ifExists) {
        // Goes round again only if retention deletes the old timer between the two steps.
        while (true) {
            Instant now = clock.instant();
            Timer timer = Timer.pending(id, deadline, payload, now).withContext(context);
            Optional<Change<Timer>> change =
                    timers.addIfAbsent(timer) ? Optional.of(Change.created(timer, now)) : timers.change(id, ifExists);
            if (change.isPresent()) {
                return publish(change.get());
            }
        }
    }

    private Change<Timer> publish(Change<Timer> change) {
        listener.committed(List.of(change));
        return change;
    }
}
