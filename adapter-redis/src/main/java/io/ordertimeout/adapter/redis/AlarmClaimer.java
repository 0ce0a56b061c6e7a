package io.ordertimeout.adapter.redis;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sleeps until the next deadline, claims what is due, and fires each alarm whose expiry notification has come. */
final class AlarmClaimer implements AutoCloseable {
    private static final FiredBy REDIS = new FiredBy(RedisBackend.NAME);
    private static final List<AlarmKind> ALL_KINDS = List.copyOf(AlarmKind.scheduled());
    private static final int BATCH = 1_000;
    private static final Duration PAUSE_WHILE_BUSY = Duration.ofMillis(5);
    private static final Duration RETRY_DELAY = Duration.ofMillis(20);

    /** Writing an alarm wakes only the instance that wrote it. This bounds the alarm's delay if that instance dies. */
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    private final ConnectionSupervisor supervisor;
    private final RedisAlarmStore store;
    private final ExpiredKeys expiredKeys;
    private final KeyNames keys;
    private final Clock clock;
    private final Loop loop;
    private volatile @Nullable DueAlarmHandler handler;
    private volatile Instant wakesAt = Instant.MAX;
    private volatile List<AlarmKind> claimable = ALL_KINDS;

    AlarmClaimer(
            ConnectionSupervisor supervisor,
            RedisAlarmStore store,
            ExpiredKeys expiredKeys,
            KeyNames keys,
            Clock clock) {
        this.supervisor = supervisor;
        this.store = store;
        this.expiredKeys = expiredKeys;
        this.keys = keys;
        this.clock = clock;
        this.loop = new Loop(
                "redis-claimer", () -> supervisor.withConnections(redis -> pass(redis, requireNonNull(handler))));
    }

    void start(DueAlarmHandler handler) {
        this.handler = handler;
        loop.start();
    }

    /** Cuts the sleep short if Redis now holds an alarm that is due before its end. */
    void onScheduled(Instant at) {
        if (at.isBefore(wakesAt)) {
            loop.wake();
        }
    }

    /** The kinds that are being claimed now. A kind is left out while the handler's backlog of it is too long. */
    List<AlarmKind> claimableKinds() {
        return claimable;
    }

    @Override
    public void close() {
        loop.close();
    }

    private Duration pass(RedisConnections redis, DueAlarmHandler handler) {
        List<AlarmKind> kinds = ALL_KINDS.stream()
                .filter(kind -> handler.backlog(kind) <= DueAlarmHandler.BUSY_BACKLOG)
                .toList();
        claimable = kinds;
        if (kinds.isEmpty()) {
            return PAUSE_WHILE_BUSY;
        }
        // The claim may miss an alarm that is written meanwhile, so any such alarm must cause another pass.
        wakesAt = Instant.MAX;
        if (!supervisor.receivesNotifications()) {
            // Claiming none leaves the alarms to healthy instances, but still removes those that are long overdue.
            store.claim(redis, kinds, 0);
            return LONGEST_PAUSE;
        }
        RedisAlarmStore.Claim claim = store.claim(redis, kinds, BATCH);
        Duration longest = kinds.size() < ALL_KINDS.size() ? PAUSE_WHILE_BUSY : LONGEST_PAUSE;
        Duration pause = claim.untilNext().compareTo(longest) < 0 ? claim.untilNext() : longest;
        long claimed = System.nanoTime();
        wakesAt = clock.instant().plus(pause);

        Map<AlarmKind, List<String>> missing = new EnumMap<>(AlarmKind.class);
        claim.names().forEach((kind, names) -> missing.put(kind, fireExpired(kind, names, handler)));
        missing.values().removeIf(List::isEmpty);
        if (!missing.isEmpty()) {
            redis.awaitNotifications();
            missing.forEach((kind, names) -> reschedule(redis, kind, fireExpired(kind, names, handler)));
        }
        return pause.minusNanos(System.nanoTime() - claimed);
    }

    /** Fires the keys whose notification has come, and returns the others. */
    private List<String> fireExpired(AlarmKind kind, List<String> names, DueAlarmHandler handler) {
        ExpiredKeys.Consumed consumed = expiredKeys.consume(names);
        if (!consumed.expired().isEmpty()) {
            handler.onDue(kind, consumed.expired().stream().map(keys::alarm).toList(), REDIS);
        }
        return consumed.missing();
    }

    /** These keys were evicted, or their notifications were lost. They are set again, to expire once more. */
    private void reschedule(RedisConnections redis, AlarmKind kind, List<String> lost) {
        if (!lost.isEmpty()) {
            Instant soon = clock.instant().plus(RETRY_DELAY);
            store.schedule(
                    redis,
                    lost.stream()
                            .map(name -> new Alarm(keys.alarm(name), kind, soon))
                            .toList());
            onScheduled(soon);
        }
    }
}
