package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The names of two fields that give one deadline, as a duration from now or as an instant. */
record DeadlineFields(String durationField, String instantField, boolean allowsZero) {
    static final DeadlineFields ORDER = new DeadlineFields("timeout", "expiresAt", false);
    static final DeadlineFields TIMER = new DeadlineFields("delay", "fireAt", true);

    @Nullable
    Deadline optional(@Nullable Duration duration, @Nullable Instant instant, Instant now) {
        if (instant == null) {
            return duration == null
                    ? null
                    : new Deadline.After(
                            allowsZero
                                    ? Durations.requireInRange(durationField, duration)
                                    : Durations.requirePositive(durationField, duration));
        }
        if (duration != null) {
            throw new InvalidValueException(durationField, "and " + instantField + " are both given; send only one");
        }
        return Deadline.at(instantField, instant, now);
    }
}
