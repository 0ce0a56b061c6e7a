package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.util.List;

/**
 * Handlers in the same JVM that succeed and fail together. Their transaction deletes the outbox row, so what they
 * write in it is written exactly once.
 */
public record HandlerGroup(
        CallTarget.Local target,
        EventFilter filter,
        List<Duration> retryDelays,
        int longestList,
        boolean needsWholeEvents)
        implements Receiver {

    public static final int LONGEST_LIST = 500;

    /** A webhook's name has no colon, so every instance can tell the two apart. */
    private static final String SEPARATOR = ":";

    /** Such as {@code shop:order.paid}, or with a group {@code shop:order.paid@mail}. */
    public static String name(String application, String topic, String group) {
        return application + SEPARATOR + topic + (group.isEmpty() ? "" : "@" + group);
    }

    public static boolean isName(String receiver) {
        return receiver.contains(SEPARATOR);
    }

    /** Short, so that a killed instance's rows are soon taken over. While a handler runs, its transaction keeps others from its rows. */
    @Override
    public Duration lease() {
        return Duration.ofSeconds(1);
    }
}
