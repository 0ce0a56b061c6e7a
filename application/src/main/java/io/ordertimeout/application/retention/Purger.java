package io.ordertimeout.application.retention;

import io.ordertimeout.domain.port.OutboundPort;
import java.time.Instant;

/** Deletes what retention no longer keeps. */
@FunctionalInterface
@OutboundPort
public interface Purger {
    /**
     * Deletes one small batch of the orders, timers and events that were finished before the cutoff, keeping events
     * that a receiver has not received.
     *
     * @return whether there may be more
     */
    boolean deleteSome(Instant cutoff);
}
