package io.ordertimeout.adapter.persistence.schema;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.store.EventHeader;
import io.ordertimeout.adapter.persistence.store.EventMapper;
import io.ordertimeout.adapter.persistence.store.EventRow;
import io.ordertimeout.domain.value.Money;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;

/** Unpacks the journal's compressed entries into event rows, which keep their ids and their positions in the feed. */
record JournalCopy(Database database, MaintenanceConnection connection, TableNames names) {

    /**
     * An entry becomes one batch for each run of like events. It has fewer events than this, so a batch's id is the
     * entry's times this, plus the index of the run's first event. That keeps the order, and shows where to resume.
     */
    private static final int BATCH_IDS_PER_ENTRY = 1_000;

    private static final int EVENTS_AT_ONCE = 2_000;

    private record Unpacked(JournalMapper.Entry entry, List<JournalEvent> events) {}

    void run() {
        JournalMapper journal = database.mapper(JournalMapper.class);
        EventMapper eventRows = database.mapper(EventMapper.class);
        UpgradeProgress progress = new UpgradeProgress(
                "events",
                connection.queryForLong(names.in("SELECT COUNT(*) FROM ${t}events")),
                connection.queryForLong(names.in("SELECT SUM(event_count) FROM ${old}journal")));
        int copied;
        do {
            long after = lastBatchId() / BATCH_IDS_PER_ENTRY;
            copied = connection.inTransaction(() -> copySome(journal, eventRows, after));
            progress.add(copied);
        } while (copied > 0);
        progress.requireComplete();
        connection
                .jdbc()
                .execute(database.dialect().restartIdentity(names.current("event_batches"), lastBatchId() + 1));
    }

    private long lastBatchId() {
        return connection.queryForLong(names.in("SELECT MAX(id) FROM ${t}event_batches"));
    }

    /** Returns how many events it copied. */
    private int copySome(JournalMapper journal, EventMapper eventRows, long after) {
        List<Unpacked> entries = nextEntries(journal, after);
        Map<String, JournalMapper.OrderPrice> orders = ordersOf(journal, entries);
        List<JournalMapper.NewBatch> batches = new ArrayList<>();
        List<EventRow> rows = new ArrayList<>();
        for (Unpacked unpacked : entries) {
            JournalMapper.Entry entry = unpacked.entry();
            List<JournalEvent> events = unpacked.events();
            String idPrefix =
                    "evt_" + Long.toString(entry.createdAt(), 36) + Long.toUnsignedString(entry.nonce(), 36) + "_";
            int first = 0;
            for (int i = 0; i < events.size(); i++) {
                JournalEvent event = events.get(i);
                long batchId = entry.id() * BATCH_IDS_PER_ENTRY + first;
                rows.add(rowOf(
                        new EventHeader(
                                batchId,
                                i - first,
                                idPrefix + i,
                                event.eventType().label(),
                                event.subject(),
                                entry.createdAt()),
                        event,
                        entry,
                        orders,
                        journal));
                int later = events.size() - 1 - i;
                if (later == 0 || !event.fitsInBatchWith(events.get(i + 1))) {
                    long lastPosition = entry.lastPosition() == 0 ? 0 : entry.lastPosition() - later;
                    batches.add(new JournalMapper.NewBatch(
                            batchId,
                            lastPosition,
                            event.eventType().label(),
                            event.timerKind(),
                            i + 1 - first,
                            entry.createdAt()));
                    first = i + 1;
                }
            }
        }
        journal.insertBatches(batches);
        Chunks.of(rows, EventMapper.ROWS_PER_INSERT).forEach(eventRows::insert);
        return rows.size();
    }

    private static List<Unpacked> nextEntries(JournalMapper journal, long after) {
        long through = after;
        int events = 0;
        for (JournalMapper.EntrySize size : journal.sizesAfter(after, EVENTS_AT_ONCE)) {
            if (events >= EVENTS_AT_ONCE) {
                break;
            }
            through = size.id();
            events += size.eventCount();
        }
        return journal.entries(after, through).stream().map(JournalCopy::unpack).toList();
    }

    private static Unpacked unpack(JournalMapper.Entry entry) {
        try {
            return new Unpacked(entry, JournalEvent.unpack(entry.body()));
        } catch (IOException e) {
            throw new DataIntegrityViolationException("entry " + entry.id() + " of the journal is damaged");
        }
    }

    private static Map<String, JournalMapper.OrderPrice> ordersOf(JournalMapper journal, List<Unpacked> entries) {
        List<String> ids = entries.stream()
                .flatMap(unpacked -> unpacked.events().stream())
                .map(JournalEvent::order)
                .filter(Objects::nonNull)
                .map(JournalEvent.StoredOrder::id)
                .distinct()
                .toList();
        return journal.prices(ids).stream().collect(Collectors.toMap(JournalMapper.OrderPrice::id, order -> order));
    }

    private static EventRow rowOf(
            EventHeader header,
            JournalEvent event,
            JournalMapper.Entry entry,
            Map<String, JournalMapper.OrderPrice> orders,
            JournalMapper journal) {
        JournalEvent.StoredOrder then = event.order();
        if (then == null) {
            return EventRow.of(header, requireNonNull(event.timer()).toRow());
        }
        JournalMapper.OrderPrice now = orders.get(then.id());
        if (now != null && now.createdAt() == then.createdAt()) {
            return orderEventRow(header, event, now.price(), null);
        }
        // Retention has deleted its order, whose id may have been used again since.
        Optional<JournalMapper.SparedTerms> spared = journal.sparedTerms(entry.id(), then.id());
        EventRow.OwnTerms terms = spared.map(
                        found -> new EventRow.OwnTerms(Format1Codes.withoutNul(found.customerId()), found.metadata()))
                .orElse(new EventRow.OwnTerms(null, null));
        return orderEventRow(
                header, event, spared.map(JournalMapper.SparedTerms::price).orElse(Money.UNSTATED), terms);
    }

    private static EventRow orderEventRow(
            EventHeader header, JournalEvent event, Money price, EventRow.@Nullable OwnTerms detached) {
        return EventRow.of(
                header, event.detail(price), requireNonNull(event.order()).toRow(price), detached);
    }
}
