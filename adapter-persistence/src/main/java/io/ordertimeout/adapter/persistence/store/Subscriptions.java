package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each receiver wants: what the instance that started last does, and any that runs. */
final class Subscriptions {
    /** An instance that stops or falls silent changes no version. Its wishes then hold for this much longer. */
    private static final long KEPT_NANOS = Duration.ofSeconds(3).toNanos();

    /** @param isActive whether a running instance has it */
    record InForce(String receiver, String code, EventFilter filter, int longestList, boolean isActive) {}

    private record Kept(long version, long readAt, List<InForce> all) {}

    private final SubscriptionMapper mapper;
    private final SharedState state;
    private final Heartbeat heartbeat;
    private volatile @Nullable Kept kept;

    Subscriptions(SubscriptionMapper mapper, SharedState state, Heartbeat heartbeat) {
        this.state = state;
        this.heartbeat = heartbeat;
        this.mapper = mapper;
    }

    /** For each transaction that writes events. It reads one row, however many receivers there are. */
    List<InForce> current() {
        long version = state.read().subscriptionsVersion();
        Kept known = kept;
        if (known == null || known.version() != version || System.nanoTime() - known.readAt() > KEPT_NANOS) {
            known = new Kept(version, System.nanoTime(), read());
            kept = known;
        }
        return known.all();
    }

    /** By name. */
    List<InForce> read() {
        return mapper.all(heartbeat.instanceId(), heartbeat.runningIfSeenAfter()).stream()
                .collect(Collectors.groupingBy(SubscriptionMapper.Row::receiver, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Subscriptions::inForce)
                .toList();
    }

    private static InForce inForce(List<SubscriptionMapper.Row> all) {
        long newest =
                all.stream().mapToLong(SubscriptionMapper.Row::generation).max().orElseThrow();
        List<SubscriptionMapper.Row> rows = all.stream()
                .filter(row -> row.running() == 1 || row.generation() == newest)
                .toList();
        return new InForce(
                rows.get(0).receiver(),
                rows.get(0).code(),
                rows.stream()
                        .map(SubscriptionMapper.Row::filter)
                        .reduce(EventFilter::or)
                        .orElseThrow(),
                rows.stream()
                        .mapToInt(SubscriptionMapper.Row::longestList)
                        .min()
                        .orElseThrow(),
                rows.stream().anyMatch(row -> row.running() == 1));
    }
}
