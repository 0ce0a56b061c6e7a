package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Page;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/**
 * Lists, counts, replays and discards deliveries. One that is open or dead has a row in the outbox. One that has ended has a row in
 * {@code deliveries}, unless its first try succeeded: then only its batch tells of it.
 */
final class SqlDeliveryStore implements DeliveryStore {
    private static final Comparator<StoredOutboxRow> BY_KEY = Comparator.comparingLong(StoredOutboxRow::eventKey);

    private final Database database;
    private final MissedEvents missed;
    private final Clock clock;
    private final OutboxCounts counts;

    SqlDeliveryStore(Database database, MissedEvents missed, Clock clock) {
        this.database = database;
        this.missed = missed;
        this.clock = clock;
        this.counts = new OutboxCounts(database);
    }

    @Override
    public Page<Delivery> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit) {
        Map<String, Backlog> backlogs = backlogs();
        return database.read(session -> {
            BatchFinder finder = new BatchFinder(database, session);
            List<StoredOutboxRow> rows = new ArrayList<>();
            backlogs.forEach((receiver, backlog) -> {
                int order = after == null ? 1 : receiver.compareTo(after.receiver());
                if (order >= 0 && rows.size() <= limit) {
                    long afterKey = after == null || order > 0 ? -1 : keyUpTo(finder, after.position());
                    statuses.stream()
                            .filter(status -> (status == DeliveryStatus.DEAD ? backlog.dead() : backlog.retrying()) > 0)
                            .flatMap(status -> failedAfter(session, status, receiver, afterKey, limit + 1).stream())
                            .sorted(BY_KEY)
                            .limit(limit + 1L - rows.size())
                            .toList()
                            .forEach(rows::add);
                }
            });
            Map<Long, EventBatch> batches =
                    finder.ofKeys(rows.stream().map(StoredOutboxRow::eventKey).toList());
            EventReader reader = new EventReader(database, session);
            List<Delivery> deliveries = new ArrayList<>();
            for (StoredOutboxRow row : rows) {
                EventBatch batch = batches.get(EventBatch.idOfKey(row.eventKey()));
                int seq = EventBatch.seqOfKey(row.eventKey());
                if (batch != null) {
                    deliveries.add(row.toDelivery(
                            batch.positionOf(seq), reader.idOf(batch, seq).orElse("")));
                }
            }
            return Pages.of(deliveries, limit, delivery -> delivery.id().text());
        });
    }

    @Override
    public List<Delivery> of(Event event) {
        return database.read(session -> {
            BatchFinder finder = new BatchFinder(database, session);
            List<BatchPart> parts = event.position() == 0
                    ? finder.partsOf(SqlEventStore.keyOf(event.id()).stream().toList())
                    : partAt(finder, event.position()).stream().toList();
            return parts.stream()
                    .flatMap(part -> deliveriesOf(session, part).values().stream())
                    .toList();
        });
    }

    @Override
    public Optional<Delivery> replay(DeliveryId id) {
        return change(id, (session, event, delivery) -> {
            OutboxMapper outbox = session.getMapper(OutboxMapper.class);
            long key = event.batch().keyAt(id.position());
            boolean isHandler = HandlerGroup.isName(id.receiver());
            if (delivery.status() == DeliveryStatus.DISCARDED) {
                return Optional.empty();
            }
            List<DeliveryStatus> statuses = isHandler
                    ? List.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD)
                    : List.of(DeliveryStatus.PENDING, DeliveryStatus.RETRYING, DeliveryStatus.DEAD);
            // Running a handler again for a delivery that is done would give the stock back twice.
            if (outbox.replay(clock.millis(), id.receiver(), List.of(key), statuses) == 0 && !isHandler) {
                session.getMapper(DeliveryMapper.class).delete(id.receiver(), List.of(id.position()));
                outbox.insert(List.of(
                        StoredOutboxRow.addedLater(id.receiver(), key, DeliveryStatus.RETRYING, clock.millis())));
            }
            return Optional.ofNullable(deliveriesOf(session, event).get(id.receiver()));
        });
    }

    @Override
    public long replayDead(String receiver) {
        return replayAll(DeliveryStatus.DEAD, receiver);
    }

    @Override
    public long replayRetrying(String receiver) {
        return replayAll(DeliveryStatus.RETRYING, receiver);
    }

    @Override
    public long replayMissed(String receiver, EventFilter filter, Instant since) {
        return missed.replay(receiver, filter, since.toEpochMilli());
    }

    @Override
    public boolean discardDead(DeliveryId id) {
        return change(id, (session, event, delivery) -> {
                    if (session.getMapper(OutboxMapper.class)
                                    .deleteDead(id.receiver(), event.batch().keyAt(id.position()))
                            == 0) {
                        return Optional.empty();
                    }
                    session.getMapper(DeliveryMapper.class)
                            .insert(List.of(new DeliveryRow(
                                    id.position(),
                                    id.receiver(),
                                    delivery.eventId(),
                                    1,
                                    DeliveryStatus.DISCARDED,
                                    delivery.attempts(),
                                    delivery.lastError())));
                    return Optional.of(delivery);
                })
                .isPresent();
    }

    @Override
    public Map<String, Backlog> backlogs() {
        Map<String, OutboxMapper.Counts> counted = counts.byReceiver();
        return database.read(session -> {
            Map<String, Backlog> backlogs = new TreeMap<>();
            for (ReceiverMapper.Row receiver :
                    session.getMapper(ReceiverMapper.class).all()) {
                OutboxMapper.Counts rows =
                        counted.getOrDefault(receiver.name(), new OutboxMapper.Counts(receiver.name(), 0, 0, 0, 0, 0));
                long afterCursor = receiver.feedPosition() == ReceiverMapper.NO_CURSOR
                        ? 0
                        : session.getMapper(FeedMapper.class).bounds().lastPosition() - receiver.feedPosition();
                if (rows.events() > 0 || afterCursor > 0) {
                    backlogs.put(
                            receiver.name(),
                            new Backlog(rows.events() - rows.dead() + afterCursor, rows.retrying(), rows.dead()));
                }
            }
            return backlogs;
        });
    }

    @Override
    public Optional<String> retryingError(String receiver) {
        return Optional.ofNullable(counts.byReceiver().get(receiver))
                .flatMap(rows -> database
                        .read(session -> session.getMapper(OutboxMapper.class)
                                .between(List.of(receiver), rows.newestFailure(), rows.newestFailure()))
                        .stream()
                        .findFirst())
                .map(StoredOutboxRow::lastError);
    }

    private interface DeliveryChange {
        Optional<Delivery> apply(SqlSession session, BatchPart event, Delivery delivery);
    }

    /** Empty for an unknown id. The feed's lock keeps out retention, and another replay or discard. */
    private Optional<Delivery> change(DeliveryId id, DeliveryChange change) {
        return database.writeWaitingForLocks(session -> {
            session.getMapper(FeedMapper.class).lock();
            return partAt(new BatchFinder(database, session), id.position())
                    .flatMap(event -> Optional.ofNullable(
                                    deliveriesOf(session, event).get(id.receiver()))
                            .flatMap(delivery -> change.apply(session, event, delivery)));
        });
    }

    /** By receiver. The outbox is read first, so a delivery that ends in between is seen in one table or the other. */
    private Map<String, Delivery> deliveriesOf(SqlSession session, BatchPart event) {
        EventBatch batch = event.batch();
        long position = batch.positionOf(event.first());
        long key = EventBatch.keyOf(batch.id(), event.first());
        String eventId =
                new EventReader(database, session).idOf(batch, event.first()).orElse("");
        List<ReceiverMapper.Row> receivers =
                session.getMapper(ReceiverMapper.class).all();
        Map<String, Delivery> deliveries = new TreeMap<>();
        database.chunks(receivers.stream().map(ReceiverMapper.Row::name).toList()).stream()
                .flatMap(names ->
                        session
                                .getMapper(OutboxMapper.class)
                                .between(names, EventBatch.keyOf(batch.id(), 0), key)
                                .stream())
                .filter(row -> row.eventKey() + row.eventCount() > key)
                .forEach(row -> deliveries.put(row.receiver(), row.toDelivery(position, eventId)));
        if (position > 0) {
            session.getMapper(DeliveryMapper.class).between(batch.firstPosition(), position).stream()
                    .filter(row -> row.feedPosition() + row.eventCount() > position)
                    .forEach(row -> deliveries.put(row.receiver(), row.toDelivery(position, eventId)));
        }
        receivers.stream()
                .filter(batch::isFor)
                .forEach(receiver -> deliveries.putIfAbsent(
                        receiver.name(),
                        new Delivery(
                                new DeliveryId(position, receiver.name()),
                                eventId,
                                DeliveryStatus.DELIVERED,
                                1,
                                null,
                                null)));
        return deliveries;
    }

    /** A page at a time, and only forwards, so that it ends even if they fail again at once. */
    private long replayAll(DeliveryStatus status, String receiver) {
        long replayed = 0;
        List<Long> next = keysAfter(status, receiver, -1);
        while (!next.isEmpty()) {
            List<Long> page = next;
            replayed += database.writeWaitingForLocks(session ->
                    session.getMapper(OutboxMapper.class).replay(clock.millis(), receiver, page, List.of(status)));
            next = keysAfter(status, receiver, page.get(page.size() - 1));
        }
        return replayed;
    }

    private List<Long> keysAfter(DeliveryStatus status, String receiver, long key) {
        return database.read(session -> failedAfter(session, status, receiver, key, Chunks.MAX_SIZE)).stream()
                .map(StoredOutboxRow::eventKey)
                .toList();
    }

    private static List<StoredOutboxRow> failedAfter(
            SqlSession session, DeliveryStatus status, String receiver, long key, int limit) {
        return session.getMapper(OutboxMapper.class)
                .after(
                        receiver,
                        key,
                        status == DeliveryStatus.DEAD ? OutboxMapper.IS_DEAD : OutboxMapper.IS_RETRYING,
                        limit);
    }

    private static Optional<BatchPart> partAt(BatchFinder finder, long position) {
        return finder.at(position).map(batch -> new BatchPart(batch, batch.seqOf(position), batch.seqOf(position)));
    }

    /** The key of the event at a position, or if that is deleted, one just before the next event's. */
    private static long keyUpTo(BatchFinder finder, long position) {
        return finder.firstFrom(position)
                .map(batch -> batch.keyAt(Math.max(position, batch.firstPosition() - 1)))
                .orElse(Long.MAX_VALUE);
    }
}
