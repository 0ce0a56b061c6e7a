package io.ordertimeout.compare.run;

import io.ordertimeout.compare.variant.Variant;
import java.util.Locale;

/** What every variant goes through. */
public enum Scenario {
    STEADY,
    BURST,
    RESTART,
    REDIS_CUT,
    REDIS_LOSS;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A fault in Redis cannot touch a variant that has none. */
    public boolean appliesTo(Variant variant) {
        return variant.needsRedis() || (this != REDIS_CUT && this != REDIS_LOSS);
    }

    /** Faults leave the machine mostly idle, so the variants go through each one side by side. */
    public boolean isFault() {
        return this != STEADY && this != BURST;
    }
}
