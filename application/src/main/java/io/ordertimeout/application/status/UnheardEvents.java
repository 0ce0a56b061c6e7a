package io.ordertimeout.application.status;

import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports events that the shop must act on and will not hear of, because no receiver's filter takes them and nobody
 * reads the feed. A timer is reported from the moment that it is set, so there is time to correct the filter.
 */
public final class UnheardEvents implements HealthCheck {
    /** Missing one of these holds stock or keeps a buyer's money. */
    private static final List<EventType> MUST_BE_HEARD =
            List.of(EventType.ORDER_CANCELLED, EventType.ORDER_REFUND_REQUIRED);

    /** These two bound the work, even for a shop that gives each timer a kind of its own. */
    private static final int MOST_KINDS_NAMED = 5;

    private static final int MOST_FIRED_KINDS_CHECKED = 100;

    /** Each kind costs a statement. Where there are more than this, each further one makes the answer last a second longer. */
    private static final int KINDS_READ_EACH_TIME = 12;

    private record Kinds(List<String> unheard, Instant goodUntil) {}

    private final ReceiverRegistry receivers;

    private final EventStore feed;
    private final EventTopics topics;
    private final Set<String> ignored;
    private final Clock clock;
    private volatile Kinds lastKinds = new Kinds(List.of(), Instant.MIN);

    /** The ignored ones are event types and timer kinds that may go unheard. */
    public UnheardEvents(
            ReceiverRegistry receivers, EventStore feed, EventTopics topics, Set<String> ignored, Clock clock) {
        this.clock = clock;
        this.receivers = receivers;

        this.feed = feed;
        this.topics = topics;
        this.ignored = ignored;
    }

    @Override
    public List<HealthIssue> issues() {
        EventFilter taken =
                receivers.active().values().stream().reduce(EventFilter::or).orElse(EventFilter.ALL);
        if (taken.equals(EventFilter.ALL) || feed.isRead()) {
            return List.of();
        }
        List<String> unheard = new ArrayList<>();
        for (EventType type : MUST_BE_HEARD) {
            if (!taken.wants(type) && !ignored.contains(type.label()) && topics.hasHappened(type)) {
                unheard.add(type.label());
            }
        }
        List<String> kinds = unheardKinds(taken);
        String topicNames = Stream.concat(unheard.stream(), kinds.stream()).collect(Collectors.joining(", "));
        kinds.forEach(kind -> unheard.add("timers of the kind " + kind));
        return unheard.isEmpty()
                ? List.of()
                : List.of(new HealthIssue(
                                "unheard_events",
                                "Nobody reads the feed, and no receiver takes: " + String.join(", ", unheard) + ".")
                        .with("topics", topicNames));
    }

    /** Whether such an event reaches somebody, now or when an absent receiver is back, or may go unheard. */
    public boolean isHeard(EventType type) {
        return ignored.contains(type.label())
                || feed.isRead()
                || receivers.filters().values().stream().anyMatch(filter -> filter.wants(type));
    }

    private List<String> unheardKinds(EventFilter taken) {
        boolean takesAll = taken.wants(EventType.TIMER_FIRED) && taken.kinds().isEmpty();
        if (takesAll || ignored.contains(EventType.TIMER_FIRED.label())) {
            return List.of();
        }
        if (clock.instant().isBefore(lastKinds.goodUntil())) {
            return lastKinds.unheard();
        }
        AtomicInteger read = new AtomicInteger();
        Predicate<String> unheard = kind -> {
            read.incrementAndGet();
            return !taken.wants(EventType.TIMER_FIRED, kind) && !ignored.contains(kind);
        };
        // A timer that fired unheard still counts, until it is replayed. A kind that was delivered before a filter
        // dropped it does not.
        Stream<String> fired = topics.firedTimerKinds()
                .limit(MOST_FIRED_KINDS_CHECKED)
                .filter(unheard.and(kind -> !topics.wasTaken(kind)));
        List<String> kinds = Stream.concat(topics.pendingTimerKinds().filter(unheard), fired)
                .distinct()
                .limit(MOST_KINDS_NAMED)
                .toList();
        lastKinds = new Kinds(kinds, clock.instant().plusSeconds(read.get() - KINDS_READ_EACH_TIME));
        return kinds;
    }
}
