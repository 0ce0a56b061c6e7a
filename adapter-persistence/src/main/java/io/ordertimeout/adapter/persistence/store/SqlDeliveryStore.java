package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Page;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts, replays and discards deliveries, and lists them through a {@link DeliveryReader}. */
final class SqlDeliveryStore implements DeliveryStore {
    private static final Set<DeliveryStatus> OPEN_OR_DEAD =
            EnumSet.of(DeliveryStatus.PENDING, DeliveryStatus.RETRYING, DeliveryStatus.DEAD);

    private final Tables tables;
    private final DeliveryReader reader;
    private final MissedEvents missed;
    private final Clock clock;
    private final CountCache<List<OutboxMapper.Counts>> counts = new CountCache<>(
            all -> all.stream().mapToLong(OutboxMapper.Counts::rowCount).sum());

    SqlDeliveryStore(Tables tables, MissedEvents missed, Clock clock) {
        this.tables = tables;
        this.reader = new DeliveryReader(tables);
        this.missed = missed;
        this.clock = clock;
    }

    @Override
    public Page<Delivery> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit) {
        return tables.database().read(() -> reader.failed(backlogs(), statuses, after, limit));
    }

    @Override
    public List<Delivery> of(Event event) {
        return tables.database().read(() -> {
            List<BatchPart> parts = event.position() == 0
                    ? tables.finder()
                            .partsOf(SqlEventStore.keyOf(event.id()).stream().toList())
                    : partAt(event.position()).stream().toList();
            return parts.stream()
                    .flatMap(part -> reader.of(part).values().stream())
                    .toList();
        });
    }

    @Override
    public Optional<Delivery> replay(DeliveryId id) {
        return change(id, (event, delivery) -> {
            if (delivery.status() == DeliveryStatus.DISCARDED) {
                return Optional.empty();
            }
            long key = event.batch().keyAt(id.position());
            if (HandlerGroup.isName(id.receiver())) {
                // Running a handler again for a delivery that is done would give the stock back twice.
                tables.outbox().replay(clock.instant(), id.receiver(), List.of(key), MissedEvents.FAILED);
            } else if (tables.outbox().replay(clock.instant(), id.receiver(), List.of(key), OPEN_OR_DEAD) == 0) {
                tables.deliveries().delete(id.receiver(), List.of(id.position()));
                tables.outbox()
                        .insert(List.of(
                                OutboxRow.addedLater(id.receiver(), key, DeliveryStatus.RETRYING, clock.instant())));
            }
            return Optional.ofNullable(reader.of(event).get(id.receiver()));
        });
    }

    /** A page at a time, and only forwards, so that it ends even if they fail again at once. */
    @Override
    public long replayAll(DeliveryStatus status, String receiver) {
        long replayed = 0;
        for (long after = -1; ; ) {
            List<Long> page =
                    OutboxClaims.keysOf(reader.failedAfter(List.of(status), receiver, after, Chunks.MAX_SIZE));
            if (page.isEmpty()) {
                return replayed;
            }
            replayed += tables.database()
                    .writeWaitingForLocks(
                            () -> tables.outbox().replay(clock.instant(), receiver, page, Set.of(status)));
            after = page.get(page.size() - 1);
        }
    }

    @Override
    public long replayMissed(String receiver, EventFilter filter, Instant since) {
        return missed.add(receiver, filter, 0, since.toEpochMilli(), true);
    }

    @Override
    public boolean discardDead(DeliveryId id) {
        return change(id, (event, delivery) -> {
                    if (tables.outbox().deleteDead(id.receiver(), event.batch().keyAt(id.position())) == 0) {
                        return Optional.empty();
                    }
                    tables.deliveries().insert(List.of(DeliveryRow.discarded(delivery)));
                    return Optional.of(delivery);
                })
                .isPresent();
    }

    @Override
    public Map<String, Backlog> backlogs() {
        Map<String, OutboxMapper.Counts> counted = countsByReceiver();
        Map<String, Backlog> backlogs = new TreeMap<>();
        for (ReceiverMapper.Row receiver : tables.receivers().all()) {
            OutboxMapper.Counts rows =
                    counted.getOrDefault(receiver.name(), new OutboxMapper.Counts(receiver.name(), 0, 0, 0, 0, 0));
            long afterCursor = receiver.feedPosition() == ReceiverMapper.NO_CURSOR
                    ? 0
                    : tables.feed().bounds().lastPosition() - receiver.feedPosition();
            if (rows.events() > 0 || afterCursor > 0) {
                backlogs.put(
                        receiver.name(),
                        new Backlog(rows.events() - rows.dead() + afterCursor, rows.retrying(), rows.dead()));
            }
        }
        return backlogs;
    }

    @Override
    public Optional<String> retryingError(String receiver) {
        return Optional.ofNullable(countsByReceiver().get(receiver))
                .flatMap(rows ->
                        tables.outbox().between(List.of(receiver), rows.newestFailure(), rows.newestFailure()).stream()
                                .findFirst())
                .map(OutboxRow::lastError);
    }

    private Map<String, OutboxMapper.Counts> countsByReceiver() {
        return tables.database().read(() -> counts.get("outbox", tables.outbox()::counts)).stream()
                .collect(Collectors.toMap(OutboxMapper.Counts::receiver, rows -> rows));
    }

    /** Empty for an unknown id. The feed's lock keeps out retention, and another replay or discard. */
    private Optional<Delivery> change(DeliveryId id, BiFunction<BatchPart, Delivery, Optional<Delivery>> change) {
        return tables.database().writeWaitingForLocks(() -> {
            tables.feed().lock();
            return partAt(id.position())
                    .flatMap(event -> Optional.ofNullable(reader.of(event).get(id.receiver()))
                            .flatMap(delivery -> change.apply(event, delivery)));
        });
    }

    private Optional<BatchPart> partAt(long position) {
        return tables.finder()
                .at(position)
                .map(batch -> new BatchPart(batch, batch.seqOf(position), batch.seqOf(position)));
    }
}
