package io.ordertimeout.domain.event;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.timer.Timer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that happened, with the order or timer as of then. */
public sealed interface Event {
    /** Never changes, holds no dot, and is not reused even after the database is restored from a backup. */
    String id();

    /** Its place in the feed, from 1; 0 while it has none yet. */
    long position();

    Instant timestamp();

    EventDetail detail();

    /** What was saved when its order was placed, or its timer set. */
    @Nullable
    String context();

    record OfOrder(String id, long position, Instant timestamp, EventDetail detail, PlacedOrder order)
            implements Event {
        @Override
        public @Nullable String context() {
            return order.terms().context();
        }
    }

    /**
     * Only the type of an event and what it is about, which need no reading. Only a receiver that takes ids is given one.
     *
     * @param subject the order's id, or the timer's path
     */
    record OfSubject(String id, long position, Instant timestamp, EventDetail detail, String subject) implements Event {
        @Override
        public @Nullable String context() {
            return null;
        }
    }

    record OfTimer(String id, long position, Instant timestamp, EventDetail detail, Timer timer) implements Event {
        @Override
        public @Nullable String context() {
            return timer.context();
        }
    }
}
