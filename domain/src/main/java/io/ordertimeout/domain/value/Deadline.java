package io.ordertimeout.domain.value;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** When something falls due, in the form that the shop gave it. Both forms round up to milliseconds, never down. */
public sealed interface Deadline {

    /** The instant that it means now. Throws if that is more than 3650 days from now, either way. */
    Instant resolve(Instant now);

    record After(Duration delay) implements Deadline {

        public After {
            delay = Durations.requireInRange("timeout or delay", delay);
        }

        @Override
        public Instant resolve(Instant now) {
            return now.plus(delay);
        }
    }

    record At(Instant instant) implements Deadline {

        private static final String FIELD = "expiresAt or fireAt";
        private static final String TOO_OLD =
                "must be at most 3650 days ago; a date such as 1970-01-01 is usually a value that was never set";
        private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
        private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

        public At {
            requireBetween(EARLIEST, LATEST, instant);
            instant = instant.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
        }

        @Override
        public Instant resolve(Instant now) {
            requireBetween(now.minus(Durations.LONGEST), now.plus(Durations.LONGEST), instant);
            return instant;
        }

        private static void requireBetween(Instant earliest, Instant latest, Instant instant) {
            if (instant.isBefore(earliest)) {
                throw new InvalidValueException(FIELD, TOO_OLD);
            }
            if (instant.isAfter(latest)) {
                throw new InvalidValueException(FIELD, "must be at most 3650 days ahead");
            }
        }
    }

    /** Checks an instant at once, under its field's own name, so that one bad order of a batch can fail alone. */
    static At at(String field, Instant instant, Instant now) {
        InvalidValueException.requirePresent(field, instant);
        try {
            At deadline = new At(instant);
            deadline.resolve(now);
            return deadline;
        } catch (InvalidValueException e) {
            throw e.named(field);
        }
    }
}
