package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.OutboxRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;

/** Locks, cuts and saves outbox rows, within one session. */
record OutboxClaims(Database database, SqlSession session) {
    /** The rows, of one receiver, that still have their version. */
    List<StoredOutboxRow> lockHeld(List<OutboxRow> rows, SqlLockingStore.LockMode mode) {
        return database.chunks(rows).stream()
                .flatMap(chunk -> mapper()
                        .lockHeld(
                                chunk.get(0).receiver(),
                                keysOf(chunk),
                                chunk.stream().map(OutboxRow::version).toList(),
                                mode.sql)
                        .stream())
                .toList();
    }

    /** Leases as many of the candidates as the selection allows, in their order. */
    List<StoredOutboxRow> lease(
            List<StoredOutboxRow> candidates, Outbox.Selection selection, long now, long leaseEnd, int tries) {
        Deque<StoredOutboxRow> left = new ArrayDeque<>(candidates);
        List<StoredOutboxRow> leased = new ArrayList<>();
        int room = selection.calls() * selection.listSize();
        while (room > 0 && !left.isEmpty()) {
            boolean takesSuspect = selection.takesSuspect()
                    && leased.stream().noneMatch(row -> row.toRow().isSuspect());
            List<StoredOutboxRow> whole = new ArrayList<>();
            for (StoredOutboxRow row : lockHeld(next(left, room, takesSuspect), SqlLockingStore.LockMode.SKIP_LOCKED)) {
                // Its holder may have renewed it, or saved its failure, since it was found.
                if (row.dueAt() > now || row.dueAt() == StoredOutboxRow.DEAD) {
                    continue;
                }
                boolean suspect = row.toRow().becomesSuspect();
                int longest = suspect ? 1 : selection.listSize();
                int count = Math.min(row.eventCount(), suspect ? 1 : Math.max(1, room / longest) * longest);
                if (row.eventCount() <= longest) {
                    whole.add(row);
                    leased.add(row.claimed(leaseEnd, tries));
                } else {
                    leased.addAll(cut(row, row.claimed(leaseEnd, tries), count, longest));
                }
                room -= count;
            }
            database.chunks(whole)
                    .forEach(chunk -> mapper().claim(
                                    leaseEnd,
                                    tries,
                                    chunk.get(0).receiver(),
                                    chunk.stream()
                                            .map(StoredOutboxRow::eventKey)
                                            .toList()));
        }
        leased.sort(Comparator.comparingLong(StoredOutboxRow::eventKey));
        return leased;
    }

    /** Locks the row, and gives each of its events a row of its own. Empty if it is locked already, or no longer held. */
    List<StoredOutboxRow> split(OutboxRow held) {
        List<StoredOutboxRow> locked = lockHeld(List.of(held), SqlLockingStore.LockMode.SKIP_LOCKED);
        if (locked.isEmpty() || held.eventCount() == 1) {
            return locked;
        }
        List<StoredOutboxRow> singles = piecesOf(locked.get(0), held.eventCount(), 1);
        replace(locked.get(0), singles);
        return singles;
    }

    /** Passes over the rows that are no longer held. Returns the versions of those that it could not save, as they are locked. */
    Set<Long> save(List<OutboxRow> rows) {
        Set<Long> held = lockHeld(rows, SqlLockingStore.LockMode.SKIP_LOCKED).stream()
                .map(StoredOutboxRow::version)
                .collect(Collectors.toSet());
        rows.stream()
                .filter(row -> held.contains(row.version()))
                .collect(Collectors.groupingBy(OutboxMapper.Outcome::of))
                .forEach((outcome, same) -> database.chunks(same)
                        .forEach(chunk -> mapper().update(outcome, outcome.receiver(), keysOf(chunk))));
        return lockHeld(
                        rows.stream()
                                .filter(row -> !held.contains(row.version()))
                                .toList(),
                        SqlLockingStore.LockMode.NONE)
                .stream()
                .map(StoredOutboxRow::version)
                .collect(Collectors.toSet());
    }

    static List<Long> keysOf(List<OutboxRow> rows) {
        return rows.stream().map(OutboxRow::eventKey).toList();
    }

    static Stream<Long> eachKey(OutboxRow row) {
        return LongStream.range(row.eventKey(), row.eventKey() + row.eventCount())
                .boxed();
    }

    /** Takes candidates until they would fill the room. */
    private static List<OutboxRow> next(Deque<StoredOutboxRow> left, int room, boolean takesSuspect) {
        List<OutboxRow> next = new ArrayList<>();
        boolean suspectWanted = takesSuspect;
        for (int events = 0; events < room && !left.isEmpty(); ) {
            StoredOutboxRow row = left.remove();
            boolean suspect = row.toRow().becomesSuspect();
            if (!suspect || suspectWanted) {
                next.add(row.toRow());
                events += suspect ? 1 : row.eventCount();
                suspectWanted &= !suspect;
            }
        }
        return next;
    }

    /** Leases the first events of a range, in pieces, and leaves the rest due. */
    private List<StoredOutboxRow> cut(StoredOutboxRow range, StoredOutboxRow claimed, int count, int longest) {
        List<StoredOutboxRow> leased = piecesOf(claimed, count, longest);
        Stream<StoredOutboxRow> rest =
                count < range.eventCount() ? Stream.of(range.part(count, range.eventCount() - count)) : Stream.empty();
        replace(range, Stream.concat(leased.stream(), rest).toList());
        return leased;
    }

    private static List<StoredOutboxRow> piecesOf(StoredOutboxRow row, int count, int longest) {
        List<StoredOutboxRow> pieces = new ArrayList<>();
        for (int offset = 0; offset < count; offset += longest) {
            pieces.add(row.part(offset, Math.min(longest, count - offset)));
        }
        return pieces;
    }

    private void replace(StoredOutboxRow row, List<StoredOutboxRow> pieces) {
        mapper().delete(row.receiver(), List.of(row.eventKey()));
        mapper().insert(pieces);
    }

    private OutboxMapper mapper() {
        return session.getMapper(OutboxMapper.class);
    }
}
