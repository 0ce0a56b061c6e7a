package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Outbox.Pick;
import io.ordertimeout.application.delivery.Outbox.Selection;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.feed.EventStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the outbox's due rows. It takes no locks, as a locking scan of the index would deadlock with a handler. */
final class DueOutboxRows {
    private static final int ROWS_PER_SWEEP = 1_000;
    private static final int ROWS_TO_PICK_FROM = 2_000;

    /** More candidates than are needed, since the first may be locked by handlers that take long. */
    private static final int SPARE_ROWS = 100;

    private final Tables tables;
    private final EventStore events;
    private final Clock clock;
    private final long firstKey;
    private final Map<String, ScanStart> scanStarts = new ConcurrentHashMap<>();

    /** Under a test's clock, pass {@code takesOlderEvents = false}, or the test would run a real shop's events, and use up their attempts. */
    DueOutboxRows(Tables tables, EventStore events, Clock clock, boolean takesOlderEvents) {
        this.tables = tables;
        this.events = events;
        this.clock = clock;
        this.firstKey = takesOlderEvents ? 0 : EventBatch.keyOf(tables.batches().lastId() + 1, 0);
    }

    Set<String> receiversAmong(Collection<String> receivers) {
        long now = clock.millis();
        long from = receivers.stream()
                .mapToLong(name -> scanStartOf(name).get(now))
                .min()
                .orElseThrow();
        List<String> found = tables.outbox().receiversOfDue(Set.copyOf(receivers), from, now, ROWS_PER_SWEEP);
        Set<String> due = Set.copyOf(found);
        if (found.size() < ROWS_PER_SWEEP) {
            receivers.stream()
                    .filter(name -> !due.contains(name))
                    .forEach(name -> scanStartOf(name).advance(from, now, now));
        }
        return due;
    }

    /** In the order in which to claim them. */
    List<OutboxRow> candidates(String receiver, Selection selection) {
        return numbered(findDue(receiver, selection));
    }

    private List<OutboxRow> findDue(String receiver, Selection selection) {
        long now = clock.millis();
        ScanStart start = scanStartOf(receiver);
        long from = start.get(now);
        int limit = selection.pick() == Pick.RANDOM
                ? ROWS_TO_PICK_FROM
                : Math.min(Chunks.MAX_SIZE, selection.calls() * selection.listSize()) + SPARE_ROWS;
        List<OutboxRow> due = new ArrayList<>(
                selection.pick() == Pick.NEWEST
                        ? tables.outbox().newestDue(receiver, from, now, limit)
                        : tables.outbox().oldestDue(receiver, from, now, limit));
        if (selection.pick() != Pick.NEWEST) {
            start.advance(from, due.isEmpty() ? now : due.get(0).dueAt().toEpochMilli(), now);
        }
        due.removeIf(row -> row.eventKey() < firstKey
                || selection.held().contains(row.version())
                || (row.becomesSuspect() && !selection.takesSuspect()));
        if (selection.pick() == Pick.RANDOM) {
            Collections.shuffle(due);
        }
        return due;
    }

    /** A record is kept under its event's position. A row that needs one waits while another instance is numbering its event. */
    private List<OutboxRow> numbered(List<OutboxRow> rows) {
        List<Long> keys = rows.stream()
                .filter(OutboxRow::needsRecord)
                .map(OutboxRow::eventKey)
                .toList();
        if (keys.isEmpty()) {
            return rows;
        }
        events.number();
        Map<Long, EventBatch> batches = tables.finder().ofKeys(keys);
        return rows.stream()
                .filter(row -> {
                    EventBatch batch = batches.get(EventBatch.idOfKey(row.eventKey()));
                    return !row.needsRecord() || batch == null || batch.lastPosition() != EventBatch.UNNUMBERED;
                })
                .toList();
    }

    private ScanStart scanStartOf(String receiver) {
        return scanStarts.computeIfAbsent(receiver, name -> new ScanStart());
    }
}
