package io.ordertimeout.domain.event;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.value.Ids;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events that a reader or a receiver wants. An empty set means all.
 *
 * @param kinds narrows timer events, and leaves order events alone
 */
public record EventFilter(Set<EventType> types, Set<String> kinds) {
    public static final EventFilter ALL = new EventFilter(Set.of(), Set.of());

    public EventFilter {
        types = Set.copyOf(types);
        kinds = Set.copyOf(kinds);
        kinds.forEach(kind -> Ids.kind("kinds", kind));
    }

    public boolean wants(EventType type) {
        return types.isEmpty() || types.contains(type);
    }

    public boolean wants(EventType type, @Nullable String timerKind) {
        return wants(type) && (timerKind == null || kinds.isEmpty() || kinds.contains(timerKind));
    }

    /** Wants exactly the events that either filter wants. */
    public EventFilter or(EventFilter other) {
        Set<String> timerKinds = union(kinds, other.kinds);
        if (wants(EventType.TIMER_FIRED) != other.wants(EventType.TIMER_FIRED)) {
            timerKinds = wants(EventType.TIMER_FIRED) ? kinds : other.kinds;
        }
        return new EventFilter(union(types, other.types), timerKinds);
    }

    private static <T> Set<T> union(Set<T> some, Set<T> others) {
        return some.isEmpty() || others.isEmpty()
                ? Set.of()
                : Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet());
    }
}
