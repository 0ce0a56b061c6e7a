package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.SqlFailures;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.PlacedOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads events: their rows, or for endings their batch's list of orders, and then the orders. Make one for each reading. */
final class EventReader {
    /** An event whose rows make no sense, as after a change by hand. */
    record Unreadable(String id, String error) {}

    private final Tables tables;
    private final boolean subjectsOnly;
    private final Map<Long, Unreadable> unreadable = new TreeMap<>();

    EventReader(Tables tables) {
        this(tables, false);
    }

    /** With {@code subjectsOnly} it reads no order, and gives an {@link Event.OfSubject} for each event. */
    EventReader(Tables tables, boolean subjectsOnly) {
        this.tables = tables;
        this.subjectsOnly = subjectsOnly;
    }

    Map<Long, Event> withKeys(Collection<Long> keys) {
        return tables.database().read(() -> of(tables.finder().partsOf(keys)));
    }

    /** By key. Where some event cannot be read, each is read alone, so that it holds up no other. */
    Map<Long, Event> of(List<BatchPart> parts) {
        try {
            return readAll(parts);
        } catch (RuntimeException e) {
            if (SqlFailures.sqlCause(e) != null) {
                throw e;
            }
            Map<Long, Event> readable = new HashMap<>();
            if (parts.size() > 1 || parts.get(0).size() > 1) {
                parts.stream().flatMap(BatchPart::eachEvent).forEach(one -> readable.putAll(of(List.of(one))));
            } else {
                EventBatch batch = parts.get(0).batch();
                int seq = parts.get(0).first();
                idOf(batch, seq)
                        .ifPresent(id -> unreadable.put(
                                EventBatch.keyOf(batch.id(), seq), new Unreadable(id, SqlFailures.describe(e))));
            }
            return readable;
        }
    }

    /** An order's events, oldest first. Empty for an unknown order. */
    Optional<List<Event>> ofOrder(String orderId) {
        if (tables.orderReader().find(List.of(orderId)).isEmpty()) {
            return Optional.empty();
        }
        List<Long> keys = new ArrayList<>();
        tables.events().ofOrder(orderId).forEach(row -> keys.add(row.header().key()));
        tables.batches().endingOf(orderId).stream()
                .flatMap(batch -> endingsOf(List.of(new BatchPart(batch, 0, batch.eventCount() - 1))).stream())
                .filter(ending -> ending.subject().equals(orderId))
                .forEach(ending -> keys.add(ending.key()));
        return Optional.of(oldestFirst(keys));
    }

    List<Event> ofTimer(String path, int limit) {
        return oldestFirst(tables.events().ofTimer(path, limit).stream()
                .map(row -> row.header().key())
                .toList());
    }

    /** Works for an event that cannot be read, too. */
    Optional<String> idOf(EventBatch batch, int seq) {
        return batch.nonce() == null
                ? tables.events().idOf(batch.id(), seq)
                : Optional.of(EventBatch.eventId(batch.nonce(), batch.id(), seq));
    }

    /** The events that it has left out so far, by key. */
    Map<Long, Unreadable> unreadable() {
        return unreadable;
    }

    private List<Event> oldestFirst(List<Long> keys) {
        return List.copyOf(new TreeMap<>(readAll(tables.finder().partsOf(keys))).values());
    }

    private Map<Long, Event> readAll(List<BatchPart> parts) {
        Map<Long, EventBatch> byId = new HashMap<>();
        parts.forEach(part -> byId.put(part.batch().id(), part.batch()));
        List<EventHeader> endings = endingsOf(parts);
        List<EventRow> rows = rowsOf(parts);
        Function<EventHeader, Long> position =
                header -> requireNonNull(byId.get(header.batchId())).positionOf(header.seq());
        Map<Long, Event> found = new HashMap<>();
        if (subjectsOnly) {
            Stream.concat(endings.stream(), rows.stream().map(EventRow::header))
                    .forEach(header -> found.put(header.key(), header.toSubjectEvent(position.apply(header))));
            return found;
        }
        Map<String, PlacedOrder> current = tables.orderReader()
                .find(Stream.concat(
                                endings.stream().map(EventHeader::subject),
                                rows.stream()
                                        .filter(EventRow::needsOrder)
                                        .map(row -> row.header().subject()))
                        .distinct()
                        .toList());
        for (EventHeader ending : endings) {
            orderOf(ending, current)
                    .ifPresent(order -> found.put(ending.key(), ending.toEnding(position.apply(ending), order)));
        }
        for (EventRow row : rows) {
            EventHeader header = row.header();
            if (!row.needsOrder() || orderOf(header, current).isPresent()) {
                found.put(header.key(), row.toEvent(position.apply(header), current.get(header.subject())));
            }
        }
        return found;
    }

    /** Empty if retention has just deleted both the event and its order. */
    private Optional<PlacedOrder> orderOf(EventHeader event, Map<String, PlacedOrder> current) {
        PlacedOrder order = current.get(event.subject());
        if (order == null && !tables.batches().find(List.of(event.batchId())).isEmpty()) {
            throw new IllegalStateException("its order was deleted from the database by hand");
        }
        return Optional.ofNullable(order);
    }

    private List<EventHeader> endingsOf(List<BatchPart> parts) {
        Map<Long, List<BatchPart>> byBatch = parts.stream()
                .filter(part -> part.batch().nonce() != null)
                .collect(Collectors.groupingBy(part -> part.batch().id()));
        List<EventHeader> endings = new ArrayList<>();
        for (EventBatchMapper.Subjects subjects : tables.batches().subjectsOf(List.copyOf(byBatch.keySet()))) {
            List<String> ids = subjects.ids();
            for (BatchPart part : requireNonNull(byBatch.get(subjects.batchId()))) {
                EventBatch batch = part.batch();
                for (int seq = part.first(); seq <= part.last(); seq++) {
                    endings.add(new EventHeader(
                            batch.id(),
                            seq,
                            idOf(batch, seq).orElseThrow(),
                            batch.type(),
                            ids.get(seq),
                            batch.createdAt()));
                }
            }
        }
        return endings;
    }

    private List<EventRow> rowsOf(List<BatchPart> parts) {
        List<Long> whole = new ArrayList<>();
        List<EventRow> rows = new ArrayList<>();
        for (BatchPart part : parts) {
            if (part.batch().nonce() == null && part.isWholeBatch()) {
                whole.add(part.batch().id());
            } else if (part.batch().nonce() == null) {
                rows.addAll(tables.events().partOfBatch(part.batch().id(), part.first(), part.last()));
            }
        }
        rows.addAll(tables.events().ofBatches(whole));
        return rows;
    }
}
