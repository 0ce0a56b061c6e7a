package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies the database's alarms to Redis whenever some may be missing there. The instance that holds the lease does it,
 * a page at a time: at full speed for what is about to fall due, and with pauses for the rest, which may be millions.
 */
final class Resync {
    private static final Duration URGENT = Duration.ofSeconds(30);
    private static final Duration LEASE_CHECK_INTERVAL = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    /** After a page that is not urgent, the pause is this many times as long as the page took, up to the longest. */
    private static final int PAUSE_TO_WORK_RATIO = 9;

    private final AtomicBoolean requested = new AtomicBoolean();
    private final AlarmSource source;
    private final ResyncLease lease;
    private final Clock clock;
    private @Nullable SoonestFirstScan scan;
    private long nextLeaseCheck = System.nanoTime();
    private long nextPage = System.nanoTime();

    Resync(AlarmSource source, KeyNames keys, Clock clock) {
        this.source = source;
        this.lease = new ResyncLease(keys);
        this.clock = clock;
    }

    /** Starts over at the next step. Any thread may call this. */
    void request() {
        requested.set(true);
    }

    /** Writes one page of one of these kinds, if it is time for one, and returns the time until the next step is needed. */
    Duration step(RedisConnections redis, List<AlarmKind> kinds, Consumer<List<Alarm>> write) {
        checkLease(redis);
        SoonestFirstScan current = scan;
        long began = System.nanoTime();
        if (current == null || nextPage - began > 0) {
            return Duration.ofNanos((current == null ? nextLeaseCheck : nextPage) - began);
        }
        AlarmKind kind = current.furthestBehind(kinds).orElse(null);
        if (kind == null) {
            return LONGEST_PAUSE;
        }
        boolean urgent = current.position(kind).isBefore(clock.instant().plus(URGENT));
        write.accept(current.nextPage(kind));
        if (current.isDone()) {
            lease.complete(redis);
            scan = null;
        }
        long ended = System.nanoTime();
        nextPage = urgent ? ended : ended + Math.min((ended - began) * PAUSE_TO_WORK_RATIO, LONGEST_PAUSE.toNanos());
        return Duration.ofNanos(nextPage - ended);
    }

    private void checkLease(RedisConnections redis) {
        boolean startOver = requested.getAndSet(false);
        if (startOver || System.nanoTime() - nextLeaseCheck >= 0) {
            nextLeaseCheck = System.nanoTime() + LEASE_CHECK_INTERVAL.toNanos();
            if (startOver || scan == null || !lease.renew(redis)) {
                scan = lease.acquire(redis, startOver) ? new SoonestFirstScan(source) : null;
            }
        }
    }
}
