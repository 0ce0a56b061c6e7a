package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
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
import org.apache.ibatis.session.SqlSession;

/** Reads events within one session: their rows, or for endings their batch's list of orders, and then the orders. */
final class EventReader {
    private final Database database;
    private final boolean subjectsOnly;
    private final OrderReader orders;
    private final BatchFinder finder;
    private final EventBatchMapper batches;
    private final EventMapper events;
    private final List<UnreadableEvent> unreadable = new ArrayList<>();

    EventReader(Database database, SqlSession session) {
        this(database, session, false);
    }

    /** With {@code subjectsOnly} it reads no order, and gives an {@link Event.OfSubject} for each event. */
    EventReader(Database database, SqlSession session, boolean subjectsOnly) {
        this.subjectsOnly = subjectsOnly;
        this.database = database;
        this.orders = new OrderReader(database, session);
        this.finder = new BatchFinder(database, session);
        this.batches = session.getMapper(EventBatchMapper.class);
        this.events = session.getMapper(EventMapper.class);
    }

    static void addMappersTo(Database database) {
        database.addRowMapper(EventRow.class, (row, number) -> EventRow.read(new Columns(row)));
        database.addMappers(EventMapper.class, EventBatchMapper.class);
        OrderReader.addMappersTo(database);
    }

    Map<Long, Event> withKeys(Collection<Long> keys) {
        return of(finder.partsOf(keys));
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
                        .ifPresent(id -> unreadable.add(
                                new UnreadableEvent(EventBatch.keyOf(batch.id(), seq), id, SqlFailures.describe(e))));
            }
            return readable;
        }
    }

    /** An order's events, oldest first. Empty for an unknown order. */
    Optional<List<Event>> ofOrder(String orderId) {
        if (orders.find(List.of(orderId)).isEmpty()) {
            return Optional.empty();
        }
        List<Long> keys = new ArrayList<>();
        events.ofOrder(orderId).forEach(row -> keys.add(row.header().key()));
        batches.endingOf(orderId).stream()
                .flatMap(batch -> endingsOf(List.of(new BatchPart(batch, 0, batch.eventCount() - 1))).stream())
                .filter(ending -> ending.subject().equals(orderId))
                .forEach(ending -> keys.add(ending.key()));
        return Optional.of(List.copyOf(new TreeMap<>(readAll(finder.partsOf(keys))).values()));
    }

    List<Event> ofTimer(String path, int limit) {
        List<Long> keys = events.ofTimer(path, limit).stream()
                .map(row -> row.header().key())
                .toList();
        return List.copyOf(new TreeMap<>(readAll(finder.partsOf(keys))).values());
    }

    /** Works for an event that cannot be read, too. */
    Optional<String> idOf(EventBatch batch, int seq) {
        return batch.nonce() == null
                ? events.idOf(batch.id(), seq)
                : Optional.of(EventBatch.eventId(batch.nonce(), batch.id(), seq));
    }

    /** The events that it has left out so far. */
    List<UnreadableEvent> unreadable() {
        return List.copyOf(unreadable);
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
        Map<String, PlacedOrder> current = orders.find(Stream.concat(
                        endings.stream().map(EventHeader::subject),
                        rows.stream().filter(EventRow::needsOrder).map(EventRow::subject))
                .distinct()
                .toList());
        for (EventHeader ending : endings) {
            orderOf(ending, current)
                    .ifPresent(order -> found.put(ending.key(), ending.toEnding(position.apply(ending), order)));
        }
        for (EventRow row : rows) {
            EventHeader header = row.header();
            if (!row.needsOrder() || orderOf(header, current).isPresent()) {
                found.put(header.key(), row.toEvent(position.apply(header), current.get(row.subject())));
            }
        }
        return found;
    }

    /** Empty if retention has just deleted both the event and its order. */
    private Optional<PlacedOrder> orderOf(EventHeader event, Map<String, PlacedOrder> current) {
        PlacedOrder order = current.get(event.subject());
        if (order == null && !batches.find(List.of(event.batchId())).isEmpty()) {
            throw new IllegalStateException("its order was deleted from the database by hand");
        }
        return Optional.ofNullable(order);
    }

    private List<EventHeader> endingsOf(List<BatchPart> parts) {
        Map<Long, List<BatchPart>> byBatch = parts.stream()
                .filter(part -> part.batch().nonce() != null)
                .collect(Collectors.groupingBy(part -> part.batch().id()));
        List<EventHeader> endings = new ArrayList<>();
        for (List<Long> chunk : database.chunks(List.copyOf(byBatch.keySet()))) {
            for (EventBatchMapper.Subjects subjects : batches.subjectsOf(chunk)) {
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
                rows.addAll(events.partOfBatch(part.batch().id(), part.first(), part.last()));
            }
        }
        database.chunks(whole).forEach(ids -> rows.addAll(events.ofBatches(ids)));
        return rows;
    }
}
