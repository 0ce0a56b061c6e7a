package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names the events that this instance has had to leave out, in the log and in health, until they can be read. */
final class UnreadableEvents implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(UnreadableEvents.class);
    private static final int MOST_KEPT = 20;

    private final Tables tables;
    private final Set<Long> keys = new ConcurrentSkipListSet<>();

    UnreadableEvents(Tables tables) {
        this.tables = tables;
    }

    void note(Map<Long, EventReader.Unreadable> events) {
        events.forEach((key, event) -> {
            if (!keys.contains(key)) {
                LOG.error("Event {} cannot be read, and is left out: {}", event.id(), event.error());
            }
            if (keys.size() < MOST_KEPT) {
                keys.add(key);
            }
        });
    }

    @Override
    public List<HealthIssue> issues() {
        if (keys.isEmpty()) {
            return List.of();
        }
        Set<Long> asked = Set.copyOf(keys);
        EventReader reader = new EventReader(tables);
        reader.withKeys(asked);
        keys.removeIf(key -> asked.contains(key) && !reader.unreadable().containsKey(key));
        return reader.unreadable().values().stream()
                .map(event -> new HealthIssue(
                                "unreadable_event",
                                "Event " + event.id()
                                        + " cannot be read, so the feed and the receivers have left it out: "
                                        + event.error())
                        .with("event", event.id())
                        .with("error", event.error()))
                .toList();
    }
}
