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
import io.ordertimeout.domain.event.Event;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;

/** The outbox: the transactions that claim, change and delete its rows. */
final class SqlOutbox implements Outbox {

    private final Database database;
    private final OutboxWriter writer;
    private final DueOutboxRows due;
    private final UnreadableEvents unreadable;
    private final Clock clock;
    private final Bulkhead job;

    SqlOutbox(Database database, OutboxWriter writer, DueOutboxRows due, UnreadableEvents unreadable, Clock clock) {
        this.database = database;
        this.writer = writer;
        this.due = due;
        this.unreadable = unreadable;
        this.clock = clock;
        this.job = database.newJobBulkhead();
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
        return due.receiversAmong(receivers);
    }

    @Override
    public List<Claim> claimDue(Receiver receiver, Selection selection) {
        List<StoredOutboxRow> candidates = due.candidates(receiver.name(), selection);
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
            return eventsIn(session)
                    .attachOrSplit(
                            leased.stream()
                                    .map(row -> new Claim(row.toRow(), List.of(), row.needsRecord()))
                                    .toList(),
                            subjectsOnly);
        });
    }

    @Override
    public List<Claim> withWholeEvents(List<Claim> claims) {
        return database.read(session -> eventsIn(session).attach(claims))
                .orElseGet(
                        () -> database.write(job, session -> eventsIn(session).attachOrSplit(claims, false)));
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
                            : rows.split(claim.row()).stream()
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

    private static List<OutboxRow> rowsOf(List<Claim> claims) {
        return claims.stream().map(Claim::row).toList();
    }

    private OutboxClaims claimsIn(SqlSession session) {
        return new OutboxClaims(database, session);
    }

    private ClaimEvents eventsIn(SqlSession session) {
        return new ClaimEvents(claimsIn(session), unreadable);
    }
}
