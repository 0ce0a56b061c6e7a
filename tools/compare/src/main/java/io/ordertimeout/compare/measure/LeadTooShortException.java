package io.ordertimeout.compare.measure;

import java.time.Duration;

/** The run should have started while orders were still being placed, so its figures would be unfair. */
public final class LeadTooShortException extends RuntimeException {
    private final Duration needed;

    LeadTooShortException(Duration lead, Duration needed) {
        super("Placing the orders took " + needed.toMillis() + " ms, with " + lead.toMillis() + " ms allowed");
        this.needed = needed;
    }

    public Duration needed() {
        return needed;
    }
}
