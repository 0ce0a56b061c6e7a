package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a row for each receiver of each instance, which counts while that instance's heartbeat does. No two instances
 * write the same row, so a start need not wait for a frozen one.
 */
final class SqlReceiverRegistry implements ReceiverRegistry {
    private record Opening(long lastBatch, long position, long time) {}

    private final Database database;
    private final String instanceId;
    private final Subscriptions subscriptions;
    private final MissedEvents missed;
    private final Clock clock;

    /** Null after the first start: a receiver that is forgotten and comes back must not get its events again. */
    private volatile @Nullable Opening opening;

    SqlReceiverRegistry(
            Database database, String instanceId, Subscriptions subscriptions, MissedEvents missed, Clock clock) {
        this.database = database;
        this.instanceId = instanceId;
        this.subscriptions = subscriptions;
        this.missed = missed;
        this.clock = clock;
        long now = clock.millis();
        this.opening = database.read(session -> new Opening(
                session.getMapper(EventBatchMapper.class).lastId(),
                session.getMapper(FeedMapper.class).bounds().lastPosition(),
                now));
    }

    @Override
    public void subscribe(Collection<Receiver> receivers) {
        database.write(session -> {
            receivers.forEach(receiver -> subscribe(session.getMapper(SubscriptionMapper.class), receiver));
            return true;
        });
        List<Receiver> added = addUnknown(receivers);
        if (!receivers.isEmpty()) {
            changeVersion();
        }
        markSeen(receivers);
        Opening since = opening;
        opening = null;
        if (since != null
                && database.read(session ->
                                session.getMapper(EventBatchMapper.class).lastId())
                        > since.lastBatch()) {
            added.stream()
                    .filter(HandlerGroup.class::isInstance)
                    .forEach(group -> missed.add(group.name(), group.filter(), since.position(), since.time()));
        }
    }

    @Override
    public void register(Collection<Receiver> receivers) {
        if (!addUnknown(receivers).isEmpty()) {
            changeVersion();
        }
        markSeen(receivers);
    }

    /** Format 1 stored no filters, so its webhooks wait until they subscribe. */
    @Override
    public boolean takeOverSomeCursors() {
        List<ReceiverMapper.Row> behind = rows().stream()
                .filter(row -> row.feedPosition() != ReceiverMapper.NO_CURSOR)
                .toList();
        Map<String, EventFilter> filters = behind.isEmpty() ? Map.of() : filters();
        boolean more = false;
        for (ReceiverMapper.Row row : behind) {
            EventFilter filter = filters.get(row.name());
            if (filter != null) {
                long next =
                        missed.addPage(row.name(), filter, row.feedPosition()).orElse(ReceiverMapper.NO_CURSOR);
                database.writeOneStatement(session ->
                        session.getMapper(ReceiverMapper.class).moveCursor(row.name(), row.feedPosition(), next));
                more = true;
            }
        }
        return more;
    }

    @Override
    public Map<String, EventFilter> active() {
        return filtersOf(Subscriptions.InForce::isActive);
    }

    @Override
    public Map<String, EventFilter> filters() {
        return filtersOf(any -> true);
    }

    @Override
    public List<String> known() {
        return rows().stream()
                .map(ReceiverMapper.Row::name)
                .sorted(Comparator.comparing(HandlerGroup::isName).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** The receiver's own row goes last, so that a call which is cut short can be repeated. */
    @Override
    public boolean forget(String receiver) {
        // Asked before each page, since an instance may start with it meanwhile.
        while (!active().containsKey(receiver)) {
            if (database.writeWaitingForLocks(session -> deleteSome(session, receiver))) {
                changeVersion();
                return true;
            }
        }
        return false;
    }

    private void subscribe(SubscriptionMapper mapper, Receiver receiver) {
        long generation = mapper.newestGeneration(receiver.name()) + 1;
        deleteStopped(mapper, receiver.name());
        // Its own, from before a stop.
        mapper.delete(receiver.name(), instanceId);
        mapper.insert(
                receiver.name(),
                instanceId,
                generation,
                receiver.filter().types().stream().map(EventType::label).collect(Collectors.joining(",")),
                String.join(",", receiver.filter().kinds()),
                receiver.longestList());
    }

    private List<Receiver> addUnknown(Collection<Receiver> receivers) {
        Set<String> known = Set.copyOf(known());
        return receivers.stream()
                .filter(receiver -> !known.contains(receiver.name())
                        && database.insertIfAbsent(session -> session.getMapper(ReceiverMapper.class)
                                        .insert(receiver.name(), ReceiverCodes.next(), clock.millis())
                                == 1))
                .toList();
    }

    /** Whoever holds a row has that receiver configured too, and a start must not wait for a frozen instance. */
    private void markSeen(Collection<Receiver> receivers) {
        for (List<String> names :
                database.chunks(receivers.stream().map(Receiver::name).toList())) {
            database.write(session -> {
                ReceiverMapper mapper = session.getMapper(ReceiverMapper.class);
                database.chunks(mapper.tryLock(names)).forEach(locked -> mapper.markSeen(clock.millis(), locked));
                return true;
            });
        }
    }

    /** Random, since a counter would repeat after a restore from backup. */
    private void changeVersion() {
        database.writeOneStatement(session -> session.getMapper(SubscriptionMapper.class)
                .setVersion(ThreadLocalRandom.current().nextLong()));
    }

    private List<ReceiverMapper.Row> rows() {
        return database.read(session -> session.getMapper(ReceiverMapper.class).all());
    }

    private Map<String, EventFilter> filtersOf(Predicate<Subscriptions.InForce> wanted) {
        Map<String, EventFilter> filters = new TreeMap<>();
        database.read(subscriptions::read).stream()
                .filter(wanted)
                .forEach(each -> filters.put(each.receiver(), each.filter()));
        return filters;
    }

    /** Says whether nothing is left. */
    private boolean deleteSome(SqlSession session, String receiver) {
        OutboxMapper outbox = session.getMapper(OutboxMapper.class);
        DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
        List<Long> keys = outbox.after(receiver, -1, OutboxMapper.ANY, Chunks.MAX_SIZE).stream()
                .map(StoredOutboxRow::eventKey)
                .toList();
        List<Long> positions = Stream.of(DeliveryStatus.DELIVERED, DeliveryStatus.DISCARDED)
                .flatMap(status -> deliveries.some(status, receiver, Chunks.MAX_SIZE).stream())
                .toList();
        database.chunks(keys).forEach(chunk -> outbox.delete(receiver, chunk));
        database.chunks(positions).forEach(chunk -> deliveries.delete(receiver, chunk));
        if (!keys.isEmpty() || !positions.isEmpty()) {
            return false;
        }
        deleteStopped(session.getMapper(SubscriptionMapper.class), receiver);
        session.getMapper(ReceiverMapper.class).delete(receiver);
        return true;
    }

    private static void deleteStopped(SubscriptionMapper mapper, String receiver) {
        mapper.stoppedInstances(receiver).forEach(instance -> mapper.delete(receiver, instance));
    }
}
