package io.ordertimeout.spring;

import io.ordertimeout.spring.json.JsonText;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A timer as it was when it was read, or when it fired.
 *
 * @param payload a JSON object
 */
public record TimerInfo(
        String kind,
        String key,
        Status status,
        Instant fireAt,
        @Nullable String payload) {
    /** Setting a timer anew makes it {@code PENDING} again. */
    public enum Status {
        PENDING,
        FIRED,
        CANCELLED
    }

    /** Reads the payload into a record, a bean or a {@code Map}. Null if the timer has none. */
    public <T> @Nullable T payloadAs(Class<T> type) {
        return JsonText.read("payload", payload, type);
    }
}
