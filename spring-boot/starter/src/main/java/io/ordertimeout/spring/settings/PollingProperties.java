package io.ordertimeout.spring.settings;

import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.polling.}.
 *
 * @param interval Longest pause between two polls. At most 1s.
 */
public record PollingProperties(
        @DefaultValue(DEFAULT_INTERVAL) Duration interval) {
    public static final String DEFAULT_INTERVAL = "100ms";

    public PollingProperties {
        interval = Durations.requirePositive("interval", interval);
        if (interval.compareTo(Duration.ofSeconds(1)) > 0) {
            throw new InvalidValueException("interval", "must be at most 1s, or orders could be more than 2s late");
        }
    }
}
