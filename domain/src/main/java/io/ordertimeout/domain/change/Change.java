package io.ordertimeout.domain.change;

import io.ordertimeout.domain.alarm.Alarm;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a decision about one row. A refusal is a value, not an exception, so that it can commit an event too,
 * as a late payment does.
 *
 * @param before null for a new row
 * @param detail the event to record, if any
 */
public record Change<T extends Scheduled>(
        @Nullable T before,
        T after,
        Instant at,
        @Nullable EventDetail detail,
        @Nullable Refusal refusal) {
    public static <T extends Scheduled> Change<T> created(T row, Instant now) {
        return new Change<>(null, row, now, null, null);
    }

    public static <T extends Scheduled> Change<T> none(T row, Instant now) {
        return of(row, row, now);
    }

    public static <T extends Scheduled> Change<T> of(T before, T after, Instant now) {
        return new Change<>(before, after, now, null, null);
    }

    public Change<T> withEvent(EventDetail event) {
        return new Change<>(before, after, at, event, refusal);
    }

    public Change<T> withRefusal(Refusal reason) {
        return new Change<>(before, after, at, detail, reason);
    }

    public boolean alters() {
        return detail != null || !after.equals(before);
    }

    /** The alarm that the row had when it was locked. */
    public @Nullable Alarm previousAlarm() {
        return before == null ? null : before.alarm();
    }
}
