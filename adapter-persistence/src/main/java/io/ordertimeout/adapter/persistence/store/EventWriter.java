package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.timer.Timer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/** Writes events in batches: one row for each batch, and one for each of its events. */
public final class EventWriter {

    private static final SecureRandom RANDOM = new SecureRandom();

    /** The order's row changes no more after these, and is kept as long as they are. So they need no snapshot of it. */
    private static final Set<EventType> ENDINGS = EnumSet.of(EventType.ORDER_PAID, EventType.ORDER_CANCELLED);

    /** These keep a statement short enough for the driver's cache, and with a timer's payload in each row, for a packet. */
    private static final int HEADERS_PER_INSERT = 500;

    private static final int SNAPSHOTS_PER_INSERT = 180;

    /** What the events of a batch share. A filter passes or rejects a batch whole. */
    private record Topic(EventType type, @Nullable String timerKind) {}

    public EventWriter(Database database) {
        EventReader.addMappersTo(database);
    }

    /** Starts the ids of a batch's events. It is random, since a counter would repeat after a restore from backup. */
    public static String idPrefix(long createdAt, long random) {
        return "evt_" + Long.toString(createdAt, 36) + Long.toUnsignedString(random, 36) + "_";
    }

    /** Passes over changes that have no event. */
    void record(SqlSession session, List<? extends Change<?>> changes) {
        Map<Topic, List<Change<?>>> topics = new LinkedHashMap<>();
        for (Change<?> change : changes) {
            if (change.detail() != null) {
                String timerKind =
                        change.after() instanceof Timer timer ? timer.id().kind() : null;
                topics.computeIfAbsent(new Topic(change.detail().type(), timerKind), same -> new ArrayList<>())
                        .add(change);
            }
        }
        topics.forEach(
                (topic, events) -> Chunks.of(events, Chunks.MAX_SIZE).forEach(batch -> write(session, topic, batch)));
    }

    private static void write(SqlSession session, Topic topic, List<Change<?>> batch) {
        long createdAt = batch.get(0).at().toEpochMilli();
        Map<String, Number> key = new HashMap<>();
        session.getMapper(EventBatchMapper.class)
                .insert(topic.type().label(), topic.timerKind(), batch.size(), createdAt, key);
        long batchId = requireNonNull(key.get("id")).longValue();
        // SqlEventStore finds an event by the key at the end of its id.
        String idPrefix = idPrefix(createdAt, RANDOM.nextLong()) + batchId + "_";
        List<EventHeader> headers = new ArrayList<>(batch.size());
        for (int seq = 0; seq < batch.size(); seq++) {
            headers.add(new EventHeader(
                    batchId,
                    seq,
                    idPrefix + seq,
                    topic.type().label(),
                    batch.get(seq).after().alarmKey().id(),
                    createdAt));
        }
        EventMapper events = session.getMapper(EventMapper.class);
        if (ENDINGS.contains(topic.type())) {
            Chunks.of(headers, HEADERS_PER_INSERT).forEach(events::insertWithoutSnapshots);
        } else {
            Chunks.of(
                            headers.stream()
                                    .map(header -> withSnapshot(header, batch.get(header.seq())))
                                    .toList(),
                            SNAPSHOTS_PER_INSERT)
                    .forEach(events::insert);
        }
    }

    private static EventRow withSnapshot(EventHeader header, Change<?> change) {
        return change.after() instanceof Order order
                ? EventRow.of(header, requireNonNull(change.detail()), OrderRow.of(order), null)
                : EventRow.of(header, TimerRow.of((Timer) change.after()));
    }
}
