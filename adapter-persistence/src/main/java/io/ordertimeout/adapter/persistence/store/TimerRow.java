package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code timers}. The schema's scripts explain the columns. */
public record TimerRow(
        String id,
        String kind,
        TimerStatus state,
        long stateAt,
        long fireAt,
        String firedBy,
        @Nullable String payload,
        @Nullable String context) {
    public static final String COLUMNS = "id, kind, state, state_at, fire_at, fired_by, payload, context";

    public static TimerRow of(Timer timer) {
        return new TimerRow(
                timer.id().path(),
                timer.id().kind(),
                timer.status(),
                timer.statusAt().toEpochMilli(),
                timer.fireAt().toEpochMilli(),
                timer.firedBy() == null ? "" : timer.firedBy().name(),
                JsonObject.textOf(timer.payload()),
                timer.context());
    }

    public Timer toTimer() {
        return new Timer(
                TimerId.ofPath(id),
                state,
                Instant.ofEpochMilli(stateAt),
                Instant.ofEpochMilli(fireAt),
                JsonObject.orNull(payload),
                firedBy.isEmpty() ? null : new FiredBy(firedBy),
                context);
    }
}
