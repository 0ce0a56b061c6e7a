package io.ordertimeout.compare.process;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A line of JSON on a child's standard output. Each request gets one, and {@link Cancelled} comes at any time. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
sealed interface Reply {
    /** The offset is that of the variant's clock from the machine's. */
    record Started(Duration clockOffset) implements Reply {}

    record Paid(boolean inTime) implements Reply {}

    record Open(List<String> ids) implements Reply {}

    record Done() implements Reply {}

    record Failed(String reason) implements Reply {}

    record Cancelled(String id, String firedBy, Instant committedAt) implements Reply {}
}
