package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names the events that this instance has had to leave out, in the log and in health, until they can be read. */
final class UnreadableEvents implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(UnreadableEvents.class);
    private static final int MOST_KEPT = 20;

    private final Database database;
    private final Map<Long, UnreadableEvent> known = new ConcurrentSkipListMap<>();

    UnreadableEvents(Database database) {
        this.database = database;
    }

    void note(List<UnreadableEvent> events) {
        for (UnreadableEvent event : events) {
            if (!known.containsKey(event.key())) {
                LOG.error("Event {} cannot be read, and is left out: {}", event.id(), event.error());
            }
            if (known.size() < MOST_KEPT) {
                known.put(event.key(), event);
            }
        }
    }

    @Override
    public List<HealthIssue> issues() {
        if (known.isEmpty()) {
            return List.of();
        }
        Set<Long> keys = Set.copyOf(known.keySet());
        List<UnreadableEvent> still = database.read(session -> {
            EventReader reader = new EventReader(database, session);
            reader.withKeys(keys);
            return reader.unreadable();
        });
        known.keySet().removeIf(key -> keys.contains(key) && still.stream().noneMatch(event -> event.key() == key));
        return still.stream()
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
