package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.store.SqlLockingStore.LockMode;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.event.Event;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The outbox: the transactions that claim, change and delete its rows. */
final class SqlOutbox implements Outbox {

    private final Tables tables;
    private final Database database;
    private final OutboxWriter writer;
    private final DueOutboxRows due;
    private final OutboxClaims rows;
    private final ClaimEvents events;
    private final Clock clock;
    private final Bulkhead job;

    SqlOutbox(Tables tables, OutboxWriter writer, DueOutboxRows due, UnreadableEvents unreadable, Clock clock) {
        this.tables = tables;
        this.database = tables.database();
        this.writer = writer;
        this.due = due;
        this.rows = new OutboxClaims(tables.outbox());
        this.events = new ClaimEvents(tables, rows, unreadable);
        this.clock = clock;
        this.job = database.newJobBulkhead();
    }

    @Override
    public void handOver(Collection<Receiver> receivers, Predicate<String> hasRoom, Consumer<List<Claim>> listener) {
        writer.handOver(receivers, hasRoom, listener);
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
        List<OutboxRow> candidates = due.candidates(receiver.name(), selection);
        if (candidates.isEmpty()) {
            return List.of();
        }
        return database.write(job, () -> {
            Instant now = clock.instant();
            List<OutboxRow> leased = rows.lease(
                    candidates, selection, now, now.plus(receiver.lease()), receiver instanceof HandlerGroup ? 1 : 0);
            // The log of a failure names the payment, so only a first try does without the orders.
            boolean subjectsOnly =
                    !receiver.needsWholeEvents() && leased.stream().allMatch(row -> row.attempts() == 0);
            return events.attachOrSplit(leased, subjectsOnly);
        });
    }

    @Override
    public List<Claim> withWholeEvents(List<Claim> claims) {
        return events.attach(rowsOf(claims))
                .orElseGet(() -> database.write(job, () -> events.attachOrSplit(rowsOf(claims), false)));
    }

    @Override
    public List<Claim> split(List<Claim> claims) {
        if (claims.stream().allMatch(claim -> claim.events().size() == 1)) {
            return claims;
        }
        return database.write(job, () -> claims.stream().flatMap(this::split).toList());
    }

    @Override
    public Set<Long> save(List<OutboxRow> outcomes) {
        return database.write(job, () -> rows.save(outcomes));
    }

    @Override
    public void delete(List<Claim> claims) {
        database.write(job, () -> {
            // Only a record needs to know whether its own row was still held.
            Set<Long> held = rows.heldVersions(
                    rowsOf(claims).stream().filter(OutboxRow::needsRecord).toList(), LockMode.WAIT);
            record(claims.stream()
                    .filter(claim -> held.contains(claim.row().version()))
                    .toList());
            return deleteHeld(rowsOf(claims), 1);
        });
    }

    /**
     * The first statement negates the versions, and the last deletes only such rows. So it finds none if the handler has caught an SQL error
     * that rolled the transaction back, as a deadlock does.
     */
    @Override
    public boolean deleteAfter(List<Claim> claims, Runnable handler) {
        List<OutboxRow> held = rowsOf(claims);
        if (database.write(() -> tables.outbox()
                        .negateVersions(
                                held.get(0).receiver(), OutboxClaims.keysOf(held), OutboxClaims.versionsOf(held, 1)))
                < held.size()) {
            return false;
        }
        handler.run();
        return database.write(() -> {
            if (deleteHeld(held, -1) < held.size()) {
                throw new IllegalStateException(
                        "The database has rolled back the handler's transaction, and the handler caught the exception");
            }
            record(claims);
            return true;
        });
    }

    private Stream<Claim> split(Claim claim) {
        return claim.events().size() == 1
                ? Stream.of(claim)
                : rows.split(claim.row()).stream()
                        .map(row -> new Claim(row, List.of(claim.events().get((int)
                                (row.eventKey() - claim.row().eventKey())))));
    }

    private int deleteHeld(List<OutboxRow> held, int sign) {
        return held.isEmpty()
                ? 0
                : tables.outbox()
                        .deleteHeld(
                                held.get(0).receiver(), OutboxClaims.keysOf(held), OutboxClaims.versionsOf(held, sign));
    }

    private void record(List<Claim> claims) {
        tables.deliveries()
                .insert(claims.stream()
                        .filter(claim -> claim.row().needsRecord())
                        .map(DeliveryRow::delivered)
                        .toList());
    }

    private static List<OutboxRow> rowsOf(List<Claim> claims) {
        return claims.stream().map(Claim::row).toList();
    }
}
