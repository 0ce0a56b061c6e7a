package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.util.List;

/** What events are delivered to. Each has its own rows in the {@link Outbox}, and so retries of its own. */
public sealed interface Receiver permits Webhook, HandlerGroup {

    CallTarget target();

    EventFilter filter();

    /** The waits after the first failure, the second, and so on. After the last the delivery is dead. */
    List<Duration> retryDelays();

    /** The most events in one call. */
    int longestList();

    /** False if an {@code Event.OfSubject} is all that it needs. */
    boolean needsWholeEvents();

    /** For how long others leave a row to the instance that holds it. */
    Duration lease();

    default String name() {
        return target().name();
    }

    /** Names a receiver in a sentence, such as "webhook shop". */
    static String describe(String name) {
        return (HandlerGroup.isName(name) ? "handler " : "webhook ") + name;
    }
}
