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
import org.jspecify.annotations.Nullable;

/**
 * Keeps a row for each receiver of each instance, which counts while that instance's heartbeat does. No two instances
 * write the same row, so a start need not wait for a frozen one.
 */
final class SqlReceiverRegistry implements ReceiverRegistry {
    private record Opening(long lastBatch, long position, long time) {}

    private final Tables tables;
    private final Database database;
    private final String instanceId;
    private final Subscriptions subscriptions;
    private final MissedEvents missed;
    private final Clock clock;

    /** Null after the first start: a receiver that is forgotten and comes back must not get its events again. */
    private volatile @Nullable Opening opening;

    SqlReceiverRegistry(
            Tables tables, String instanceId, Subscriptions subscriptions, MissedEvents missed, Clock clock) {
        this.tables = tables;
        this.database = tables.database();
        this.instanceId = instanceId;
        this.subscriptions = subscriptions;
        this.missed = missed;
        this.clock = clock;
        long now = clock.millis();
        this.opening =
                new Opening(tables.batches().lastId(), tables.feed().bounds().lastPosition(), now);
    }

    @Override
    public void subscribe(Collection<Receiver> receivers) {
        database.writeWithoutResult(() -> receivers.forEach(this::subscribe));
        List<Receiver> added = addUnknown(receivers);
        if (!receivers.isEmpty()) {
            changeVersion();
        }
        markSeen(receivers);
        Opening since = opening;
        opening = null;
        if (since != null && tables.batches().lastId() > since.lastBatch()) {
            added.stream()
                    .filter(HandlerGroup.class::isInstance)
                    .forEach(group -> missed.add(group.name(), group.filter(), since.position(), since.time(), false));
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
        List<ReceiverMapper.Row> behind = tables.receivers().all().stream()
                .filter(row -> row.feedPosition() != ReceiverMapper.NO_CURSOR)
                .toList();
        Map<String, EventFilter> filters = behind.isEmpty() ? Map.of() : filters();
        boolean more = false;
        for (ReceiverMapper.Row row : behind) {
            EventFilter filter = filters.get(row.name());
            if (filter != null) {
                long next =
                        missed.addPage(row.name(), filter, row.feedPosition()).orElse(ReceiverMapper.NO_CURSOR);
                tables.receivers().moveCursor(row.name(), row.feedPosition(), next);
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
        return tables.receivers().all().stream()
                .map(ReceiverMapper.Row::name)
                .sorted(Comparator.comparing(HandlerGroup::isName).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** The receiver's own row goes last, so that a call which is cut short can be repeated. */
    @Override
    public boolean forget(String receiver) {
        // Asked before each page, since an instance may start with it meanwhile.
        while (!active().containsKey(receiver)) {
            if (database.writeWaitingForLocks(() -> deleteSome(receiver))) {
                changeVersion();
                return true;
            }
        }
        return false;
    }

    private void subscribe(Receiver receiver) {
        SubscriptionMapper mapper = tables.subscriptions();
        long generation = mapper.newestGeneration(receiver.name()) + 1;
        deleteStopped(receiver.name());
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
                        && database.insertIfAbsent(() ->
                                tables.receivers().insert(receiver.name(), ReceiverCodes.next(), clock.millis()) == 1))
                .toList();
    }

    /** Whoever holds a row has that receiver configured too, and a start must not wait for a frozen instance. */
    private void markSeen(Collection<Receiver> receivers) {
        List<String> names = receivers.stream().map(Receiver::name).toList();
        if (!names.isEmpty()) {
            database.writeWithoutResult(() -> tables.receivers()
                    .markSeen(clock.millis(), tables.receivers().tryLock(names)));
        }
    }

    /** Random, since a counter would repeat after a restore from backup. */
    private void changeVersion() {
        tables.subscriptions().setVersion(ThreadLocalRandom.current().nextLong());
    }

    private Map<String, EventFilter> filtersOf(Predicate<Subscriptions.InForce> wanted) {
        Map<String, EventFilter> filters = new TreeMap<>();
        subscriptions.read().stream().filter(wanted).forEach(each -> filters.put(each.receiver(), each.filter()));
        return filters;
    }

    /** Says whether nothing is left. */
    private boolean deleteSome(String receiver) {
        List<Long> keys = OutboxClaims.keysOf(tables.outbox().after(receiver, -1, OutboxMapper.ANY, Chunks.MAX_SIZE));
        List<Long> positions = Stream.of(DeliveryStatus.DELIVERED, DeliveryStatus.DISCARDED)
                .flatMap(status -> tables.deliveries().some(status, receiver, Chunks.MAX_SIZE).stream())
                .toList();
        tables.outbox().delete(receiver, keys);
        tables.deliveries().delete(receiver, positions);
        if (!keys.isEmpty() || !positions.isEmpty()) {
            return false;
        }
        deleteStopped(receiver);
        tables.receivers().delete(receiver);
        return true;
    }

    private void deleteStopped(String receiver) {
        tables.subscriptions()
                .stoppedInstances(receiver)
                .forEach(instance -> tables.subscriptions().delete(receiver, instance));
    }
}
