package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.feed.ReceiverRegistry;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.ibatis.session.SqlSession;

/**
 * Keeps a row for each receiver of each instance, which counts while that instance's heartbeat does. No two instances
 * write the same row, so a start need not wait for a frozen one.
 */
final class SqlReceiverRegistry implements ReceiverRegistry {

    private final Database database;
    private final String instanceId;
    private final Heartbeat heartbeat;

    SqlReceiverRegistry(Database database, Heartbeat heartbeat) {
        this.database = database;
        this.instanceId = heartbeat.instanceId();
        this.heartbeat = heartbeat;
        database.addMappers(SubscriptionMapper.class, ReceiverMapper.class, DeliveryMapper.class);
    }

    @Override
    public void subscribe(String receiver, EventFilter filter) {
        database.write(session -> {
            SubscriptionMapper subscriptions = session.getMapper(SubscriptionMapper.class);
            long generation = subscriptions.newestGeneration(receiver) + 1;
            deleteStopped(subscriptions, receiver);
            // Its own, from before a stop.
            subscriptions.delete(receiver, instanceId);
            subscriptions.insert(receiver, instanceId, generation, SubscriptionRow.of(filter));
            return true;
        });
    }

    @Override
    public Map<String, EventFilter> active() {
        return database.read(session -> filtersOf(
                session,
                session.getMapper(SubscriptionMapper.class)
                        .activeReceivers(instanceId, heartbeat.runningIfSeenAfter())));
    }

    @Override
    public Map<String, EventFilter> filters() {
        return database.read(session ->
                filtersOf(session, session.getMapper(ReceiverMapper.class).names()));
    }

    @Override
    public List<String> known() {
        return database.read(session -> session.getMapper(ReceiverMapper.class).names()).stream()
                .sorted(Comparator.comparing(HandlerGroup::isName).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    @Override
    public List<String> absentWithWaitingEvents() {
        return database.read(session -> {
            List<String> absent =
                    new ArrayList<>(session.getMapper(ReceiverMapper.class).names());
            absent.removeAll(session.getMapper(SubscriptionMapper.class)
                    .activeReceivers(instanceId, heartbeat.runningIfSeenAfter()));
            return absent.stream()
                    .filter(name -> hasWaitingEvents(session, name))
                    .sorted()
                    .toList();
        });
    }

    @Override
    public void markFeedReadUntil(Instant until) {
        heartbeat.markFeedReadUntil(until);
    }

    @Override
    public boolean isFeedRead() {
        return heartbeat.isFeedRead();
    }

    /** The cursor goes last, so that a call which is cut short can be repeated. */
    @Override
    public boolean forget(String receiver) {
        // Asked before each page, since an instance may start with it meanwhile.
        while (!active().containsKey(receiver)) {
            if (database.writeWaitingForLocks(session -> deleteSome(session, receiver))) {
                return true;
            }
        }
        return false;
    }

    /** Does nothing for a receiver that has a cursor. */
    void addCursorIfAbsent(String receiver, long position, long now) {
        if (database.read(session -> session.getMapper(ReceiverMapper.class).position(receiver))
                .isEmpty()) {
            database.insertIfAbsent(
                    session -> session.getMapper(ReceiverMapper.class).insert(receiver, position, now) == 1);
        }
    }

    /** Empty if no instance has subscribed. */
    Optional<EventFilter> filterOf(SqlSession session, String receiver) {
        return session
                .getMapper(SubscriptionMapper.class)
                .inForce(receiver, instanceId, heartbeat.runningIfSeenAfter())
                .stream()
                .map(SubscriptionRow::toFilter)
                .reduce(EventFilter::or);
    }

    private boolean hasWaitingEvents(SqlSession session, String receiver) {
        DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
        if (!deliveries.due(receiver, 0, Long.MAX_VALUE, 1).isEmpty()
                || deliveries.countUpTo(DeliveryStatus.DEAD, receiver, 1) > 0) {
            return true;
        }
        long end = session.getMapper(FeedMapper.class).bounds().lastPosition();
        long cursor = session.getMapper(ReceiverMapper.class).position(receiver).orElse(end);
        return !new EventReader(database, session)
                .batchesSince(
                        Long.MIN_VALUE, cursor, end, filterOf(session, receiver).orElse(EventFilter.ALL), 1)
                .isEmpty();
    }

    private Map<String, EventFilter> filtersOf(SqlSession session, List<String> receivers) {
        Map<String, EventFilter> filters = new TreeMap<>();
        receivers.forEach(name -> filterOf(session, name).ifPresent(filter -> filters.put(name, filter)));
        return filters;
    }

    /** Says whether nothing is left. */
    private boolean deleteSome(SqlSession session, String receiver) {
        DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
        for (DeliveryStatus status : DeliveryStatus.values()) {
            List<Long> page = deliveries.ofReceiverAfter(status, receiver, 0, Chunks.MAX_SIZE).stream()
                    .map(DeliveryRow::feedPosition)
                    .toList();
            if (!page.isEmpty()) {
                database.chunks(page).forEach(positions -> deliveries.delete(receiver, positions));
                return false;
            }
        }
        deleteStopped(session.getMapper(SubscriptionMapper.class), receiver);
        session.getMapper(ReceiverMapper.class).delete(receiver);
        return true;
    }

    private static void deleteStopped(SubscriptionMapper subscriptions, String receiver) {
        subscriptions.stoppedInstances(receiver).forEach(instance -> subscriptions.delete(receiver, instance));
    }
}
