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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the events of outbox rows, within one session. */
record ClaimEvents(OutboxClaims rows, UnreadableEvents unreadable) {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimEvents.class);

    /** Writes nothing. Empty unless the whole events of each claim can go in one call. */
    Optional<List<Claim>> attach(List<Claim> claims) {
        Map<Long, Event> events = new EventReader(rows.database(), rows.session()).withKeys(keysOf(claims));
        List<Claim> filled =
                claims.stream().flatMap(claim -> filled(claim, events).stream()).toList();
        return filled.size() == claims.size() ? Optional.of(filled) : Optional.empty();
    }

    /** A range is split unless its events can go in one call. A row whose event cannot be read is dead, so that it is listed. */
    List<Claim> attachOrSplit(List<Claim> claims, boolean subjectsOnly) {
        EventReader reader = new EventReader(rows.database(), rows.session(), subjectsOnly);
        Map<Long, Event> events = reader.withKeys(keysOf(claims));
        unreadable.note(reader.unreadable());
        List<Claim> filled = new ArrayList<>();
        List<OutboxRow> dead = new ArrayList<>();
        for (Claim claim : claims) {
            Optional<Claim> whole = filled(claim, events);
            whole.ifPresent(filled::add);
            for (StoredOutboxRow single : whole.isPresent() ? List.<StoredOutboxRow>of() : rows.split(claim.row())) {
                filled(new Claim(single.toRow(), List.of(), single.needsRecord()), events)
                        .ifPresentOrElse(filled::add, () -> dead.add(asDead(single.toRow(), reader.unreadable())));
            }
        }
        rows.save(dead);
        return filled;
    }

    private static OutboxRow asDead(OutboxRow row, List<UnreadableEvent> unreadable) {
        Optional<String> error = unreadable.stream()
                .filter(event -> event.key() == row.eventKey())
                .map(UnreadableEvent::error)
                .findFirst();
        if (error.isEmpty()) {
            LOG.error(
                    "A delivery to the {} is dead, since its event, with the key {}, was deleted",
                    Receiver.describe(row.receiver()),
                    row.eventKey());
        }
        return row.failed("the event cannot be read: " + error.orElse("it was deleted"), null);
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

    private static List<Long> keysOf(List<Claim> claims) {
        return claims.stream()
                .flatMap(claim -> OutboxClaims.eachKey(claim.row()))
                .toList();
    }
}
