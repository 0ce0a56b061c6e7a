package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.store.SqlLockingStore.LockMode;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.domain.event.Event;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The outbox. It finds due rows without locks and then locks them by key, as a locking scan of the index would deadlock with a handler. */
final class SqlOutbox implements Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(SqlOutbox.class);
    private static final int ROWS_PER_SWEEP = 1_000;
    private static final int ROWS_TO_PICK_FROM = 2_000;

    /** More candidates than are needed, since the first may be locked by handlers that take long. */
    private static final int SPARE_ROWS = 100;

    private final Database database;
    private final OutboxWriter writer;
    private final EventStore events;
    private final UnreadableEvents unreadable;
    private final Clock clock;
    private final Bulkhead job;
    private final long firstKey;
    private final Map<String, ScanStart> scanStarts = new ConcurrentHashMap<>();

    /** Under a test's clock, pass {@code takesOlderEvents = false}, or the test would run a real shop's events, and use up their attempts. */
    SqlOutbox(
            Database database,
            OutboxWriter writer,
            EventStore events,
            UnreadableEvents unreadable,
            Clock clock,
            boolean takesOlderEvents) {
        this.database = database;
        this.writer = writer;
        this.events = events;
        this.unreadable = unreadable;
        this.clock = clock;
        this.job = database.newJobBulkhead();
        this.firstKey = takesOlderEvents
                ? 0
                : EventBatch.keyOf(
                        database.read(session -> session.getMapper(EventBatchMapper.class)
                                        .lastId())
                                + 1,
                        0);
    }

    @Override
    public void handOver(Collection<Receiver> receivers, Consumer<List<Claim>> listener) {
        writer.handOver(receivers, listener);
    }

    @Override
    public <R> R inline(Collection<Receiver> receivers, BiConsumer<Receiver, Event> listener, Supplier<R> call) {
        return writer.inline(receivers, listener, call);
    }

    @Override
    public Set<String> withDueRows(Collection<String> receivers) {
        long now = clock.millis();
        long from = receivers.stream()
                .mapToLong(name -> scanStartOf(name).get(now))
                .min()
                .orElseThrow();
        List<String> found = database.read(session -> session.getMapper(OutboxMapper.class)
                .receiversOfDue(List.copyOf(receivers), from, now, ROWS_PER_SWEEP));
        Set<String> due = Set.copyOf(found);
        if (found.size() < ROWS_PER_SWEEP) {
            receivers.stream()
                    .filter(name -> !due.contains(name))
                    .forEach(name -> scanStartOf(name).advance(from, now, now));
        }
        return due;
    }

    @Override
    public List<Claim> claimDue(Receiver receiver, Selection selection) {
        List<StoredOutboxRow> candidates = numbered(findDue(receiver.name(), selection));
        if (candidates.isEmpty()) {
            return List.of();
        }
        return database.write(job, session -> {
            OutboxClaims claims = claimsIn(session);
            long now = clock.millis();
            List<StoredOutboxRow> leased = claims.lease(
                    candidates,
                    selection,
                    now,
                    now + receiver.lease().toMillis(),
                    receiver instanceof HandlerGroup ? 1 : 0);
            // The log of a failure names the payment, so only a first try does without the orders.
            boolean subjectsOnly =
                    !receiver.needsWholeEvents() && leased.stream().allMatch(row -> row.attempts() == 0);
            return withEvents(
                    claims,
                    leased.stream()
                            .map(row -> new Claim(row.toRow(), List.of(), row.needsRecord()))
                            .toList(),
                    subjectsOnly);
        });
    }

    @Override
    public List<Claim> withWholeEvents(List<Claim> claims) {
        Map<Long, Event> whole =
                database.read(session -> claimsIn(session).eventsOf(rowsOf(claims), false, new HashMap<>()));
        List<Claim> filled =
                claims.stream().flatMap(claim -> filled(claim, whole).stream()).toList();
        return filled.size() == claims.size()
                ? filled
                : database.write(job, session -> withEvents(claimsIn(session), claims, false));
    }

    @Override
    public List<Claim> split(List<Claim> claims) {
        if (claims.stream().allMatch(claim -> claim.events().size() == 1)) {
            return claims;
        }
        return database.write(job, session -> {
            OutboxClaims rows = claimsIn(session);
            return claims.stream()
                    .flatMap(claim -> claim.events().size() == 1
                            ? Stream.of(claim)
                            : singlesOf(rows, claim)
                                    .map(row -> new Claim(
                                            row.toRow(),
                                            List.of(claim.events().get((int) (row.eventKey()
                                                    - claim.row().eventKey()))),
                                            row.needsRecord())))
                    .toList();
        });
    }

    @Override
    public Set<Long> save(List<OutboxRow> rows) {
        return database.write(job, session -> claimsIn(session).save(rows));
    }

    @Override
    public void delete(List<Claim> claims) {
        database.write(job, session -> {
            // Only a record needs to know whether its own row was still held.
            Map<Boolean, List<Claim>> byRecord = claims.stream().collect(Collectors.partitioningBy(Claim::needsRecord));
            List<Claim> recorded = requireNonNull(byRecord.get(true));
            Set<Long> held = claimsIn(session).lockHeld(rowsOf(recorded), LockMode.WAIT).stream()
                    .map(StoredOutboxRow::version)
                    .collect(Collectors.toSet());
            record(
                    session,
                    recorded.stream()
                            .filter(claim -> held.contains(claim.row().version()))
                            .toList());
            return change(claims, 1, session.getMapper(OutboxMapper.class)::deleteHeld);
        });
    }

    /**
     * The first statement negates the versions, and the last deletes only such rows. So it finds none if the handler has caught an SQL error
     * that rolled the transaction back, as a deadlock does.
     */
    @Override
    public boolean deleteAfter(List<Claim> claims, Runnable handler) {
        if (database.write(session -> change(claims, 1, session.getMapper(OutboxMapper.class)::negateVersions))
                < claims.size()) {
            return false;
        }
        handler.run();
        return database.write(session -> {
            if (change(claims, -1, session.getMapper(OutboxMapper.class)::deleteHeld) < claims.size()) {
                throw new IllegalStateException(
                        "The database has rolled back the handler's transaction, and the handler caught the exception");
            }
            record(session, claims);
            return true;
        });
    }

    private interface HeldRowsStatement {
        int run(String receiver, List<Long> keys, List<Long> versions);
    }

    private int change(List<Claim> claims, int sign, HeldRowsStatement statement) {
        int changed = 0;
        for (List<OutboxRow> rows : database.chunks(rowsOf(claims))) {
            changed += statement.run(
                    rows.get(0).receiver(),
                    OutboxClaims.keysOf(rows),
                    rows.stream().map(row -> sign * row.version()).toList());
        }
        return changed;
    }

    private static void record(SqlSession session, List<Claim> claims) {
        List<DeliveryRow> rows = claims.stream()
                .filter(Claim::needsRecord)
                .map(DeliveryRow::delivered)
                .toList();
        Chunks.of(rows, Chunks.MAX_SIZE)
                .forEach(chunk -> session.getMapper(DeliveryMapper.class).insert(chunk));
    }

    private List<StoredOutboxRow> findDue(String receiver, Selection selection) {
        long now = clock.millis();
        ScanStart start = scanStartOf(receiver);
        long from = start.get(now);
        int limit = selection.pick() == Pick.RANDOM
                ? ROWS_TO_PICK_FROM
                : Math.min(Chunks.MAX_SIZE, selection.calls() * selection.listSize()) + SPARE_ROWS;
        List<StoredOutboxRow> due = new ArrayList<>(database.read(session -> selection.pick() == Pick.NEWEST
                ? session.getMapper(OutboxMapper.class).newestDue(receiver, from, now, limit)
                : session.getMapper(OutboxMapper.class).oldestDue(receiver, from, now, limit)));
        if (selection.pick() != Pick.NEWEST) {
            start.advance(from, due.isEmpty() ? now : due.get(0).dueAt(), now);
        }
        due.removeIf(row -> row.eventKey() < firstKey
                || selection.held().contains(row.version())
                || (row.toRow().becomesSuspect() && !selection.takesSuspect()));
        if (selection.pick() == Pick.RANDOM) {
            Collections.shuffle(due);
        }
        return due;
    }

    /** A record is kept under its event's position. A row that needs one waits while another instance is numbering its event. */
    private List<StoredOutboxRow> numbered(List<StoredOutboxRow> rows) {
        List<Long> keys = rows.stream()
                .filter(StoredOutboxRow::needsRecord)
                .map(StoredOutboxRow::eventKey)
                .toList();
        if (keys.isEmpty()) {
            return rows;
        }
        events.number();
        Map<Long, EventBatch> batches = database.read(session -> new BatchFinder(database, session).ofKeys(keys));
        return rows.stream()
                .filter(row -> {
                    EventBatch batch = batches.get(EventBatch.idOfKey(row.eventKey()));
                    return !row.needsRecord() || batch == null || batch.lastPosition() != EventBatch.UNNUMBERED;
                })
                .toList();
    }

    /** A range is split unless its events can go in one call. A row whose event cannot be read is dead, so that it is listed. */
    private static List<Claim> withEvents(OutboxClaims rows, List<Claim> claims, boolean subjectsOnly) {
        Map<Long, String> errors = new HashMap<>();
        Map<Long, Event> events = rows.eventsOf(rowsOf(claims), subjectsOnly, errors);
        List<Claim> filled = new ArrayList<>();
        List<OutboxRow> dead = new ArrayList<>();
        for (Claim claim : claims) {
            filled(claim, events)
                    .ifPresentOrElse(
                            filled::add,
                            () -> singlesOf(rows, claim).forEach(single -> {
                                Event event = events.get(single.eventKey());
                                if (event == null) {
                                    if (!errors.containsKey(single.eventKey())) {
                                        LOG.error(
                                                "A delivery to the {} is dead, since its event, with the key {}, was deleted",
                                                Receiver.describe(single.receiver()),
                                                single.eventKey());
                                    }
                                    dead.add(single.toRow()
                                            .failed(
                                                    "the event cannot be read: "
                                                            + errors.getOrDefault(single.eventKey(), "it was deleted"),
                                                    null));
                                } else {
                                    filled.add(new Claim(single.toRow(), List.of(event), single.needsRecord()));
                                }
                            }));
        }
        rows.save(dead);
        return filled;
    }

    /** Empty unless all its events are there, with the same context. */
    private static Optional<Claim> filled(Claim claim, Map<Long, Event> events) {
        List<Event> own = OutboxClaims.eachKey(claim.row())
                .map(events::get)
                .filter(Objects::nonNull)
                .toList();
        return own.size() == claim.row().eventCount()
                        && own.stream()
                                .allMatch(event -> Objects.equals(
                                        event.context(), own.get(0).context()))
                ? Optional.of(new Claim(claim.row(), own, claim.needsRecord()))
                : Optional.empty();
    }

    private static Stream<StoredOutboxRow> singlesOf(OutboxClaims rows, Claim claim) {
        return rows.lockHeld(List.of(claim.row()), LockMode.SKIP_LOCKED).stream()
                .flatMap(row -> rows.split(row).stream());
    }

    private static List<OutboxRow> rowsOf(List<Claim> claims) {
        return claims.stream().map(Claim::row).toList();
    }

    private OutboxClaims claimsIn(SqlSession session) {
        return new OutboxClaims(database, session, unreadable);
    }

    private ScanStart scanStartOf(String receiver) {
        return scanStarts.computeIfAbsent(receiver, name -> new ScanStart());
    }
}
