package io.ordertimeout.domain.timer;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.change.Scheduled;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A delayed action. Each method that takes {@code now} is a pure decision, made while the row is locked.
 *
 * @param statusAt the time of a pending timer's alarm, or when a finished one fired or was cancelled
 * @param context what the caller wants restored when its event is handled, such as a tenant
 */
public record Timer(
        TimerId id,
        TimerStatus status,
        Instant statusAt,
        Instant fireAt,
        @Nullable JsonObject payload,
        @Nullable FiredBy firedBy,
        @Nullable String context)
        implements Scheduled {

    public Timer {
        Ids.context(context);
    }

    public static Timer pending(TimerId id, Deadline deadline, @Nullable JsonObject payload, Instant now) {
        Instant fireAt = deadline.resolve(now);
        return new Timer(id, TimerStatus.PENDING, fireAt.isAfter(now) ? fireAt : now, fireAt, payload, null, null);
    }

    public Timer withContext(@Nullable String other) {
        return new Timer(id, status, statusAt, fireAt, payload, firedBy, other);
    }

    @Override
    public AlarmKey alarmKey() {
        return AlarmKey.timer(id.path());
    }

    @Override
    public @Nullable Alarm alarm() {
        return status == TimerStatus.PENDING ? new Alarm(alarmKey(), AlarmKind.TIMER, statusAt) : null;
    }

    /** A caller without a context, such as an operator, leaves the timer's own in place. */
    public Change<Timer> reset(
            Deadline deadline, @Nullable JsonObject newPayload, @Nullable String newContext, Instant now) {
        return Change.of(
                this,
                pending(id, deadline, newPayload, now).withContext(newContext == null ? context : newContext),
                now);
    }

    /** Counts from the present time to fire. */
    public Change<Timer> extend(Duration by, Instant now) {
        return status == TimerStatus.PENDING
                ? reschedule(Deadline.at("extendBy", fireAt.plus(Durations.requirePositive("extendBy", by)), now), now)
                : refuseAsEnded(now);
    }

    /** Unlike {@link #reset}, it keeps the payload, and never revives a timer that has ended. */
    public Change<Timer> reschedule(Deadline deadline, Instant now) {
        return status == TimerStatus.PENDING ? reset(deadline, payload, null, now) : refuseAsEnded(now);
    }

    private Change<Timer> refuseAsEnded(Instant now) {
        return Change.none(this, now)
                .withRefusal(status == TimerStatus.FIRED ? Refusal.TIMER_FIRED : Refusal.TIMER_CANCELLED);
    }

    public Change<Timer> cancel(Instant now) {
        return switch (status) {
            case PENDING ->
                Change.of(this, new Timer(id, TimerStatus.CANCELLED, now, fireAt, payload, null, context), now);
            case FIRED -> Change.none(this, now).withRefusal(Refusal.TIMER_FIRED);
            case CANCELLED -> Change.none(this, now);
        };
    }

    /** Handles an alarm, which may be early, stale or a repeat. */
    public Change<Timer> onAlarm(FiredBy by, Instant now) {
        if (status != TimerStatus.PENDING || statusAt.isAfter(now)) {
            return Change.none(this, now);
        }
        return Change.of(this, new Timer(id, TimerStatus.FIRED, now, fireAt, payload, by, context), now)
                .withEvent(new EventDetail.Plain(EventType.TIMER_FIRED));
    }
}
