package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes events from the feed for a receiver, leases their deliveries, and saves what came of them. */
final class SqlDeliveryQueue implements DeliveryQueue {

    private static final Logger LOG = LoggerFactory.getLogger(SqlDeliveryQueue.class);

    private final Database database;
    private final UnreadableEvents unreadable;
    private final EventStore events;
    private final SqlReceiverRegistry registry;
    private final Clock clock;
    private final Bulkhead job;
    private final long positionAtOpening;
    private final long retriesAfter;

    /** Under a test's clock, pass {@code retriesOldEvents = false}, or moving it would use up the attempts of a real shop's events. */
    SqlDeliveryQueue(
            Database database,
            EventStore events,
            UnreadableEvents unreadable,
            SqlReceiverRegistry registry,
            Clock clock,
            boolean retriesOldEvents) {
        this.job = database.newJobBulkhead();
        this.positionAtOpening = database.read(
                        session -> session.getMapper(FeedMapper.class).bounds())
                .lastPosition();
        this.retriesAfter = retriesOldEvents ? 0 : positionAtOpening;
        this.unreadable = unreadable;
        this.database = database;
        this.events = events;
        this.registry = registry;
        this.clock = clock;
        database.addMappers(DeliveryMapper.class, ReceiverMapper.class);
    }

    @Override
    public void register(String receiver) {
        registry.addCursorIfAbsent(
                receiver, HandlerGroup.isName(receiver) ? positionAtOpening : events.number(), clock.millis());
        database.write(job, session -> {
            ReceiverMapper receivers = session.getMapper(ReceiverMapper.class);
            // Whoever holds the row has the receiver configured too, and a start must not wait for a frozen instance.
            receivers.tryLock(receiver).ifPresent(locked -> receivers.markSeen(receiver, clock.millis()));
            return true;
        });
    }

    @Override
    public Taken takeNew(String receiver, Selection selection, Instant leaseEnd) {
        return database.write(job, session -> {
            ReceiverMapper receivers = session.getMapper(ReceiverMapper.class);
            Optional<ReceiverMapper.Cursor> cursor = receivers.tryLock(receiver);
            if (cursor.isEmpty()) {
                return new Taken(List.of(), 0);
            }
            long end = session.getMapper(FeedMapper.class).bounds().lastPosition();
            // Read after the end, so that no event is judged without the filter of an instance that started before it.
            EventFilter wanted = registry.filterOf(session, receiver)
                    .map(selection.filter()::or)
                    .orElse(selection.filter());
            // The filter may be wider than this instance's own, and a timer's event cannot be read as an order's id.
            boolean idsOnly = !selection.needsOrders() && !wanted.wants(EventType.TIMER_FIRED);
            EventReader reader = new EventReader(database, session, idsOnly);
            EventReader.Slice slice =
                    reader.read(resumeAt(session, receiver, cursor.get(), end), end, wanted, selection.limit());
            unreadable.note(reader.unreadable());
            List<Leased> leased = DeliveryRanges.of(receiver, slice, selection.longestRange(), leaseEnd);
            List<DeliveryRow> rows = Stream.concat(
                            leased.stream().map(Leased::delivery),
                            reader.unreadable().stream()
                                    .map(event -> Delivery.unreadable(
                                            new DeliveryId(event.position(), receiver), event.id(), event.error())))
                    .map(DeliveryRow::of)
                    .toList();
            Chunks.of(rows, Chunks.MAX_SIZE).forEach(session.getMapper(DeliveryMapper.class)::insert);
            receivers.move(receiver, slice.through(), new FeedHistory(session).timeAtEndOf(slice));
            return new Taken(leased, slice.through());
        });
    }

    /** Finds without locks and then locks by key, as a locking scan of the index would deadlock with {@link #save}. */
    @Override
    public List<Leased> takeDue(String receiver, int limit, Instant leaseEnd) {
        long now = clock.millis();
        List<Long> first = findDue(receiver, now, Math.min(limit, Chunks.MAX_SIZE));
        if (first.isEmpty()) {
            return List.of();
        }
        List<Leased> leased = leaseIfDue(receiver, first, limit, now, leaseEnd);
        if (!leased.isEmpty() || first.size() < limit) {
            return leased;
        }
        // Another instance took the first, or they are locked by handlers that hang. Others may wait behind them.
        List<Long> more = findDue(receiver, now, Chunks.MAX_SIZE);
        return more.isEmpty() ? List.of() : leaseIfDue(receiver, more, limit, now, leaseEnd);
    }

    private List<Long> findDue(String receiver, long now, int limit) {
        return database.read(
                session -> session.getMapper(DeliveryMapper.class).due(receiver, retriesAfter, now, limit));
    }

    private List<Leased> leaseIfDue(String receiver, List<Long> candidates, int limit, long now, Instant leaseEnd) {
        return database.write(job, session -> {
            DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
            EventReader reader = new EventReader(database, session);
            Map<Long, Delivery> due = new HashMap<>();
            for (DeliveryRow row : deliveries.tryLock(receiver, candidates)) {
                if (due.size() < limit && row.dueAt() != null && row.dueAt() <= now) {
                    Delivery delivery = row.toDelivery();
                    if (delivery.isRange()) {
                        // Its other events stay due, for the next call.
                        DeliveryRanges.split(deliveries, reader, delivery);
                    }
                    due.put(
                            row.feedPosition(),
                            delivery.partFor(row.feedPosition(), row.eventId())
                                    .orElseThrow()
                                    .dueAt(leaseEnd));
                }
            }
            if (!due.isEmpty()) {
                deliveries.lease(leaseEnd.toEpochMilli(), receiver, List.copyOf(due.keySet()));
            }
            List<Leased> leased = reader.at(due.keySet()).stream()
                    .map(event -> new Leased(requireNonNull(due.get(event.position())), event))
                    .toList();
            unreadable.note(reader.unreadable());
            save(
                    session,
                    reader.unreadable().stream()
                            .map(event ->
                                    requireNonNull(due.get(event.position())).unreadable(event.error()))
                            .toList());
            return leased;
        });
    }

    @Override
    public List<Delivery> split(List<Delivery> ranges) {
        return database.write(job, session -> {
            DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
            List<Delivery> split = new ArrayList<>();
            for (Delivery range : ranges) {
                for (DeliveryRow row : deliveries.tryLock(
                        range.id().receiver(), List.of(range.id().position()))) {
                    if (row.status() == DeliveryStatus.PENDING && row.eventCount() == range.eventCount()) {
                        DeliveryRanges.split(deliveries, new EventReader(database, session), row.toDelivery());
                        split.add(range);
                    }
                }
            }
            return split;
        });
    }

    @Override
    public void save(List<Delivery> deliveries) {
        database.write(job, session -> {
            save(session, deliveries);
            return true;
        });
    }

    @Override
    public boolean markDone(List<Delivery> deliveries) {
        return database.write(
                job,
                session -> deliveries.stream().collect(Collectors.groupingBy(Delivery::eventCount)).values().stream()
                        .flatMap(sameCount -> database.chunks(sameCount).stream())
                        .allMatch(chunk -> markDone(session.getMapper(DeliveryMapper.class), chunk)));
    }

    @Override
    public boolean isDone(Delivery delivery) {
        return database.read(session -> session.getMapper(DeliveryMapper.class)
                        .statusOf(delivery.id().receiver(), delivery.id().position()))
                .equals(Optional.of(DeliveryStatus.DELIVERED));
    }

    private static boolean markDone(DeliveryMapper mapper, List<Delivery> chunk) {
        Delivery first = chunk.get(0);
        return chunk.size()
                == mapper.markDone(
                        first.id().receiver(),
                        chunk.stream().map(delivery -> delivery.id().position()).toList(),
                        chunk.stream().map(Delivery::eventId).toList(),
                        first.eventCount());
    }

    private void save(SqlSession session, List<Delivery> deliveries) {
        DeliveryMapper mapper = session.getMapper(DeliveryMapper.class);
        deliveries.stream()
                .collect(Collectors.groupingBy(DeliveryMapper.Outcome::of))
                .forEach((outcome, group) -> database.chunks(group).forEach(chunk -> update(mapper, outcome, chunk)));
    }

    /** Only a success waits for a lock, since a handler holds those of its deliveries for as long as it runs. */
    private static void update(DeliveryMapper mapper, DeliveryMapper.Outcome outcome, List<Delivery> deliveries) {
        List<Long> positions =
                deliveries.stream().map(delivery -> delivery.id().position()).toList();
        if (outcome.status() != DeliveryStatus.DELIVERED) {
            positions = mapper.tryLock(outcome.receiver(), positions).stream()
                    .map(DeliveryRow::feedPosition)
                    .toList();
        }
        if (!positions.isEmpty()) {
            mapper.update(
                    outcome,
                    positions,
                    deliveries.stream().map(Delivery::eventId).toList());
        }
    }

    /** A cursor is restored together with the feed, unless the backup took the tables at different moments. */
    private static long resumeAt(SqlSession session, String receiver, ReceiverMapper.Cursor cursor, long end) {
        FeedHistory history = new FeedHistory(session);
        if (!history.wasTakenBack(cursor.position(), cursor.eventTime(), end)) {
            return cursor.position();
        }
        long passed = history.lastPassed(cursor.position(), cursor.eventTime(), end);
        LOG.warn(
                "Receiver {} had passed events that a restore has taken back; it goes on from the last one that is left",
                receiver);
        session.getMapper(DeliveryMapper.class).deleteAfter(receiver, passed);
        return passed;
    }
}
