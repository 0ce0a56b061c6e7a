package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.SqlFailures;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.PlacedOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;

/** Reads events within one session: first the batches that hold them, then their rows, then their orders. */
final class EventReader {

    /** Keeps each statement short while a filter passes over millions of events. */
    private static final int POSITIONS_PER_SEARCH = 100_000;

    /** In a burst each batch holds hundreds of events, so the first search asks for few batches. */
    private static final int FIRST_SEARCH = 8;

    /**
     * A part of the feed.
     *
     * @param batchEnds the last position of each of the events' batches
     * @param through the position up to which it was searched
     */
    record Slice(List<Event> events, Set<Long> batchEnds, long through) {}

    /** Some consecutive events of one batch, by their positions. */
    private record BatchPart(EventBatch batch, long first, long last) {

        int size() {
            return Math.toIntExact(last - first + 1);
        }

        Stream<BatchPart> eachEvent() {
            return LongStream.rangeClosed(first, last).mapToObj(position -> new BatchPart(batch, position, position));
        }

        boolean isWholeBatch() {
            return size() == batch.eventCount();
        }
    }

    private final Database database;
    private final boolean idsOnly;
    private final OrderReader orders;
    private final EventBatchMapper batches;
    private final EventMapper events;
    private final List<UnreadableEvent> unreadable = new ArrayList<>();

    EventReader(Database database, SqlSession session) {
        this(database, session, false);
    }

    /** With {@code idsOnly}, which is for the events of orders, it gives an {@link Event.OfOrderId} for each. */
    EventReader(Database database, SqlSession session, boolean idsOnly) {
        this.idsOnly = idsOnly;
        this.database = database;
        this.orders = new OrderReader(database, session);
        this.batches = session.getMapper(EventBatchMapper.class);
        this.events = session.getMapper(EventMapper.class);
    }

    static void addMappersTo(Database database) {
        database.addRowMapper(EventRow.class, (row, number) -> EventRow.read(new Columns(row)));
        database.addRowMapper(EventHeader.class, (row, number) -> EventHeader.read(new Columns(row)));
        database.addMappers(EventMapper.class, EventBatchMapper.class);
        OrderReader.addMappersTo(database);
    }

    /** The first {@code limit} events that pass the filter, after one position and up to another. */
    Slice read(long after, long end, EventFilter filter, int limit) {
        List<String> types = labelsOf(filter);
        List<BatchPart> parts = new ArrayList<>();
        int wanted = limit;
        for (long position = after; position < end; ) {
            int most = Math.min(wanted, position == after ? FIRST_SEARCH : Chunks.MAX_SIZE);
            long stop = Math.min(end, position + POSITIONS_PER_SEARCH);
            List<EventBatch> found = batches.matching(types, filter.kinds(), Long.MIN_VALUE, position, stop, most);
            for (EventBatch batch : found) {
                long first = Math.max(after + 1, batch.firstPosition());
                BatchPart part = new BatchPart(batch, first, Math.min(batch.lastPosition(), first + wanted - 1));
                parts.add(part);
                wanted -= part.size();
                if (wanted == 0) {
                    return slice(parts, part.last());
                }
            }
            position = found.size() < most ? stop : found.get(most - 1).lastPosition();
        }
        return slice(parts, Math.max(after, end));
    }

    /** The first batches after a position that pass the filter and are no older than {@code since}. Empty at the end. */
    List<EventBatch> batchesSince(long since, long after, long end, EventFilter filter, int limit) {
        List<EventBatch> found = List.of();
        for (long position = after; position < end && found.isEmpty(); position += POSITIONS_PER_SEARCH) {
            long stop = Math.min(end, position + POSITIONS_PER_SEARCH);
            found = batches.matching(labelsOf(filter), filter.kinds(), since, position, stop, limit);
        }
        return found;
    }

    /** The ids of these batches' events, by position. It lacks those that retention has deleted. */
    Map<Long, String> idsOf(List<EventBatch> wanted) {
        Map<Long, EventBatch> byId = wanted.stream().collect(Collectors.toMap(EventBatch::id, batch -> batch));
        return database.chunks(List.copyOf(byId.keySet())).stream()
                .flatMap(ids -> events.headersOfBatches(ids).stream())
                .collect(Collectors.toMap(
                        row -> Objects.requireNonNull(byId.get(row.batchId())).positionOf(row.seq()), EventHeader::id));
    }

    /** The same for the batch that has this position. */
    Map<Long, String> idsOfBatchAt(long position) {
        return idsOf(batches.after(position - 1, 1));
    }

    /** The events at these positions, in feed order. */
    List<Event> at(Set<Long> positions) {
        NavigableSet<Long> left = new TreeSet<>(positions);
        List<BatchPart> parts = new ArrayList<>();
        while (!left.isEmpty()) {
            long first = left.pollFirst();
            for (EventBatch batch : batches.after(first - 1, 1)) {
                if (batch.firstPosition() <= first) {
                    parts.add(new BatchPart(
                            batch, first, Objects.requireNonNullElse(left.floor(batch.lastPosition()), first)));
                    left.headSet(batch.lastPosition(), true).clear();
                }
            }
        }
        return load(parts).stream()
                .filter(event -> positions.contains(event.position()))
                .toList();
    }

    /** An order's events, oldest first. Empty for an unknown order. */
    Optional<List<Event>> ofOrder(String orderId) {
        if (orders.find(List.of(orderId)).isEmpty()) {
            return Optional.empty();
        }
        List<EventRow> rows = events.ofOrder(orderId);
        return Optional.of(toEvents(rows, batchesOf(rows)));
    }

    private Slice slice(List<BatchPart> parts, long through) {
        return new Slice(
                load(parts),
                parts.stream().map(part -> part.batch().lastPosition()).collect(Collectors.toSet()),
                through);
    }

    private static List<String> labelsOf(EventFilter filter) {
        return filter.types().stream().map(EventType::label).toList();
    }

    /** The events that {@link #read} and {@link #at} have left out so far. */
    List<UnreadableEvent> unreadable() {
        return List.copyOf(unreadable);
    }

    /** Where some event cannot be read, each is read alone, so that it holds up no other. */
    private List<Event> load(List<BatchPart> parts) {
        try {
            return loadAll(parts);
        } catch (RuntimeException e) {
            if (SqlFailures.sqlCause(e) != null) {
                throw e;
            }
            if (parts.size() > 1 || parts.get(0).size() > 1) {
                return parts.stream()
                        .flatMap(BatchPart::eachEvent)
                        .flatMap(one -> load(List.of(one)).stream())
                        .toList();
            }
            BatchPart one = parts.get(0);
            events.idOf(one.batch().id(), one.batch().seqOf(one.first()))
                    .ifPresent(id -> unreadable.add(new UnreadableEvent(one.first(), id, SqlFailures.describe(e))));
            return List.of();
        }
    }

    private List<Event> loadAll(List<BatchPart> parts) {
        Map<Long, EventBatch> byId = new HashMap<>();
        parts.forEach(part -> byId.put(part.batch().id(), part.batch()));
        Stream<Event> found = idsOnly
                ? rowsOf(parts, events::headersOfBatches, events::headersOfPart).stream()
                        .map(header -> header.toEvent(Objects.requireNonNull(byId.get(header.batchId()))))
                : toEvents(rowsOf(parts, events::ofBatches, events::partOfBatch), byId).stream();
        return found.sorted(Comparator.comparingLong(Event::position)).toList();
    }

    private <R> List<R> rowsOf(
            List<BatchPart> parts,
            Function<List<Long>, List<R>> ofBatches,
            Function<EventMapper.Part, List<R>> ofPart) {
        List<Long> whole = new ArrayList<>();
        List<R> rows = new ArrayList<>();
        for (BatchPart part : parts) {
            EventBatch batch = part.batch();
            if (part.isWholeBatch()) {
                whole.add(batch.id());
            } else {
                rows.addAll(ofPart.apply(
                        new EventMapper.Part(batch.id(), batch.seqOf(part.first()), batch.seqOf(part.last()))));
            }
        }
        database.chunks(whole).forEach(ids -> rows.addAll(ofBatches.apply(ids)));
        return rows;
    }

    private List<Event> toEvents(List<EventRow> rows, Map<Long, EventBatch> batchesById) {
        Map<String, PlacedOrder> current = orders.find(rows.stream()
                .filter(EventRow::needsOrder)
                .map(EventRow::subject)
                .distinct()
                .toList());
        List<Event> found = new ArrayList<>(rows.size());
        for (EventRow row : rows) {
            EventBatch batch = batchesById.get(row.batchId());
            PlacedOrder order = current.get(row.subject());
            if (batch != null && (order != null || !row.needsOrder())) {
                found.add(row.toEvent(batch.positionOf(row.seq()), order));
            }
            // If its batch is gone too, retention has just deleted both, and the event is rightly left out.
            else if (!batches.find(List.of(row.batchId())).isEmpty()) {
                throw new IllegalStateException("its order was deleted from the database by hand");
            }
        }
        return found;
    }

    private Map<Long, EventBatch> batchesOf(List<EventRow> rows) {
        return database.chunks(rows.stream().map(EventRow::batchId).distinct().toList()).stream()
                .flatMap(ids -> batches.find(ids).stream())
                .collect(Collectors.toMap(EventBatch::id, batch -> batch));
    }
}
