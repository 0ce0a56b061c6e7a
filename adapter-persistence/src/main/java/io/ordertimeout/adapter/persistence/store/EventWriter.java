package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes events in batches, and with each batch its rows in the outbox. */
record EventWriter(Tables tables, Subscriptions subscriptions, OutboxWriter outbox) {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The order's row changes no more after these, and is kept as long as they are. So they need no row of their own. */
    private static final Set<EventType> ENDINGS = EnumSet.of(EventType.ORDER_PAID, EventType.ORDER_CANCELLED);

    /** What the events of a batch share. A filter passes or rejects a batch whole. */
    private record Topic(EventType type, @Nullable String timerKind) {}

    /** Passes over changes that have no event. Returns the batch of each order that has ended, by the order's id. */
    Map<String, Long> record(List<? extends Change<?>> changes) {
        Map<Topic, List<Change<?>>> topics = new LinkedHashMap<>();
        for (Change<?> change : changes) {
            if (change.detail() != null) {
                String timerKind =
                        change.after() instanceof Timer timer ? timer.id().kind() : null;
                topics.computeIfAbsent(new Topic(change.detail().type(), timerKind), same -> new ArrayList<>())
                        .add(change);
            }
        }
        List<Subscriptions.InForce> all = topics.isEmpty() ? List.of() : subscriptions.current();
        Map<String, Long> endBatches = new HashMap<>();
        topics.forEach((topic, events) -> {
            OutboxWriter.Audience audience = outbox.audienceOf(topic.type(), topic.timerKind(), all);
            for (List<Change<?>> batch : Chunks.of(events, Chunks.MAX_SIZE)) {
                List<EventHeader> headers = insertBatch(topic, batch, audience.codes());
                if (ENDINGS.contains(topic.type())) {
                    headers.forEach(header -> endBatches.put(header.subject(), header.batchId()));
                } else {
                    List<EventRow> rows = headers.stream()
                            .map(header -> rowOf(header, batch.get(header.seq())))
                            .toList();
                    Chunks.of(rows, EventMapper.ROWS_PER_INSERT).forEach(tables.events()::insert);
                }
                outbox.write(headers, audience);
            }
        });
        return endBatches;
    }

    private List<EventHeader> insertBatch(Topic topic, List<Change<?>> batch, String receivers) {
        String type = topic.type().label();
        long createdAt = batch.get(0).at().toEpochMilli();
        long nonce = RANDOM.nextLong() >>> 1;
        boolean endings = ENDINGS.contains(topic.type());
        List<String> subjects =
                batch.stream().map(change -> change.after().alarmKey().id()).toList();
        Map<String, Number> key = new HashMap<>();
        tables.batches()
                .insert(
                        new EventBatchMapper.NewRow(
                                type,
                                topic.timerKind(),
                                batch.size(),
                                createdAt,
                                endings ? nonce : null,
                                endings ? EventBatchMapper.Subjects.textOf(subjects) : null,
                                receivers),
                        key);
        long id = requireNonNull(key.get("id")).longValue();
        return IntStream.range(0, batch.size())
                .mapToObj(seq -> new EventHeader(
                        id, seq, EventBatch.eventId(nonce, id, seq), type, subjects.get(seq), createdAt))
                .toList();
    }

    private static EventRow rowOf(EventHeader header, Change<?> change) {
        return change.after() instanceof Order order
                ? EventRow.of(header, requireNonNull(change.detail()), OrderRow.of(order), null)
                : EventRow.of(header, TimerRow.of((Timer) change.after()));
    }
}
