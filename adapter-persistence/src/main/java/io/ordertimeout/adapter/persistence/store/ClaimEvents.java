package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the events of outbox rows. */
record ClaimEvents(Tables tables, OutboxClaims claims, UnreadableEvents unreadable) {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimEvents.class);

    /** Writes nothing. Empty unless the whole events of each row can go in one call. */
    Optional<List<Claim>> attach(List<OutboxRow> rows) {
        Map<Long, Event> events = new EventReader(tables).withKeys(keysOf(rows));
        List<Claim> filled =
                rows.stream().flatMap(row -> filled(row, events).stream()).toList();
        return filled.size() == rows.size() ? Optional.of(filled) : Optional.empty();
    }

    /** A range is split unless its events can go in one call. A row whose event cannot be read is dead, so that it is listed. */
    List<Claim> attachOrSplit(List<OutboxRow> rows, boolean subjectsOnly) {
        EventReader reader = new EventReader(tables, subjectsOnly);
        Map<Long, Event> events = reader.withKeys(keysOf(rows));
        unreadable.note(reader.unreadable());
        List<Claim> filled = new ArrayList<>();
        List<OutboxRow> dead = new ArrayList<>();
        for (OutboxRow row : rows) {
            Optional<Claim> whole = filled(row, events);
            whole.ifPresent(filled::add);
            for (OutboxRow single : whole.isPresent() ? List.<OutboxRow>of() : claims.split(row)) {
                filled(single, events)
                        .ifPresentOrElse(
                                filled::add,
                                () -> dead.add(
                                        asDead(single, reader.unreadable().get(single.eventKey()))));
            }
        }
        claims.save(dead);
        return filled;
    }

    private static OutboxRow asDead(OutboxRow row, EventReader.@Nullable Unreadable event) {
        if (event == null) {
            LOG.error(
                    "A delivery to the {} is dead, since its event, with the key {}, was deleted",
                    Receiver.describe(row.receiver()),
                    row.eventKey());
        }
        return row.failed("the event cannot be read: " + (event == null ? "it was deleted" : event.error()), null);
    }

    /** Empty unless all its events are there, with the same context. */
    private static Optional<Claim> filled(OutboxRow row, Map<Long, Event> events) {
        List<Event> own =
                row.eventKeys().map(events::get).filter(Objects::nonNull).toList();
        boolean fits = own.size() == row.eventCount()
                && own.stream().map(Event::context).distinct().count() == 1;
        return fits ? Optional.of(new Claim(row, own)) : Optional.empty();
    }

    private static List<Long> keysOf(List<OutboxRow> rows) {
        return rows.stream().flatMap(OutboxRow::eventKeys).toList();
    }
}
