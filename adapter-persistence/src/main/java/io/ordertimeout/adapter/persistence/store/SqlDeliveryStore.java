package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Page;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists, counts, replays and discards deliveries. */
final class SqlDeliveryStore implements DeliveryStore {

    private static final Comparator<DeliveryRow> INDEX_ORDER =
            Comparator.comparing(DeliveryRow::receiver).thenComparingLong(DeliveryRow::feedPosition);

    private final Database database;
    private final Clock clock;
    private final CountCache counts = new CountCache();

    SqlDeliveryStore(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
        database.addMappers(DeliveryMapper.class, ReceiverMapper.class, LatestFailure.Mapper.class);
    }

    @Override
    public Page<Delivery> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit) {
        String receiver = after == null ? "" : after.receiver();
        long position = after == null ? 0 : after.position();
        List<DeliveryRow> rows = database.read(session -> {
            DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
            List<DeliveryRow> found = new ArrayList<>();
            for (DeliveryStatus status : statuses) {
                found.addAll(deliveries.ofReceiverAfter(status, receiver, position, limit + 1));
                found.addAll(deliveries.ofLaterReceivers(status, receiver, limit + 1));
            }
            return found;
        });
        return Pages.of(
                rows.stream().sorted(INDEX_ORDER).map(DeliveryRow::toDelivery).toList(),
                limit,
                delivery -> delivery.id().text());
    }

    @Override
    public List<Delivery> ofEvents(Collection<Long> positions) {
        return database.read(session -> positions.stream()
                .flatMap(position -> session.getMapper(DeliveryMapper.class).ofEvent(position).stream())
                .distinct()
                .map(DeliveryRow::toDelivery)
                .toList());
    }

    @Override
    public Optional<Delivery> replay(DeliveryId id) {
        List<Long> position = List.of(id.position());
        return database.write(session -> {
            DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
            if (deliveries.statusOf(id.receiver(), id.position()).equals(Optional.of(DeliveryStatus.DISCARDED))) {
                return Optional.empty();
            }
            if (HandlerGroup.isName(id.receiver())) {
                // Running a handler again for a delivery that is done would give the stock back twice.
                deliveries.replayFailed(
                        clock.millis(), id.receiver(), position, List.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD));
            } else {
                deliveries.replay(clock.millis(), id.receiver(), position);
            }
            return deliveries.ofEvent(id.position()).stream()
                    .filter(row -> row.receiver().equals(id.receiver()))
                    .findFirst()
                    .map(DeliveryRow::toDelivery);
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
        return new MissedEventReplay(database, clock, receiver, position(receiver)).run(filter, since);
    }

    @Override
    public boolean discardDead(DeliveryId id) {
        return database.write(
                        session -> session.getMapper(DeliveryMapper.class).discardDead(id.position(), id.receiver()))
                > 0;
    }

    @Override
    public long position(String receiver) {
        return database.read(session -> session.getMapper(ReceiverMapper.class).position(receiver))
                .orElse(0L);
    }

    @Override
    public long countOpen(String receiver) {
        return count(DeliveryStatus.PENDING, receiver) + countRetrying(receiver);
    }

    @Override
    public long countRetrying(String receiver) {
        return count(DeliveryStatus.RETRYING, receiver);
    }

    @Override
    public Optional<String> retryingError(String receiver) {
        return new LatestFailure(database).errorOf(receiver);
    }

    @Override
    public long countDead(String receiver) {
        return count(DeliveryStatus.DEAD, receiver);
    }

    /** A page at a time, and only forwards, so that it ends even if they fail again at once. */
    private long replayAll(DeliveryStatus status, String receiver) {
        long replayed = 0;
        List<Long> next = positionsAfter(status, receiver, 0);
        while (!next.isEmpty()) {
            List<Long> page = next;
            replayed += database.writeWaitingForLocks(session -> session.getMapper(DeliveryMapper.class)
                    .replayFailed(clock.millis(), receiver, page, List.of(status)));
            next = positionsAfter(status, receiver, page.get(page.size() - 1));
        }
        return replayed;
    }

    private List<Long> positionsAfter(DeliveryStatus status, String receiver, long position) {
        List<DeliveryRow> rows = database.read(session ->
                session.getMapper(DeliveryMapper.class).ofReceiverAfter(status, receiver, position, Chunks.MAX_SIZE));
        return rows.stream().map(DeliveryRow::feedPosition).toList();
    }

    private long count(DeliveryStatus status, String receiver) {
        return counts.count(
                status + " " + receiver,
                limit -> database.read(session -> {
                    DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
                    return status == DeliveryStatus.PENDING
                            ? deliveries.countEventsUpTo(status, receiver, limit)
                            : deliveries.countUpTo(status, receiver, limit);
                }));
    }
}
