package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Copies the database's alarms to Redis whenever some may be missing there, a page at a time: at full speed for what is about to fall due, and
 * with pauses for the rest, which may be millions.
 *
 * <p>One instance does it at a time, which holds a lease on one key, the marker. Without a TTL, the marker says that Redis holds every
 * alarm. An instance that finds it missing sets it with a TTL, resyncs, and then removes the TTL. If that instance dies
 * halfway, the marker expires and another one begins.
 */
final class Resync {

    private static final int PAGE = 250;
    private static final Instant FAR_FUTURE = Instant.parse("2200-01-01T00:00:00Z");
    private static final String LEASE_MILLIS = "5000";
    private static final Duration URGENT = Duration.ofSeconds(30);
    private static final Duration LEASE_CHECK_INTERVAL = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    /** After a page that is not urgent, the pause is this many times as long as the page took, up to the longest. */
    private static final int PAUSE_TO_WORK_RATIO = 9;

    /** How far one kind has been copied: all its alarms before {@code position} are in Redis. */
    private record Cursor(AlarmKind kind, AlarmSource.Scan scan, Instant position) {}

    private final AtomicBoolean requested = new AtomicBoolean();
    private final String token = UUID.randomUUID().toString();
    private final AlarmSource source;
    private final List<String> marker;
    private final List<String> markerAndSets;
    private final Clock clock;

    /** One for each kind that has not been read to its end. Empty unless this instance holds the lease. */
    private final Map<AlarmKind, Cursor> cursors = new EnumMap<>(AlarmKind.class);

    private long nextLeaseCheck = System.nanoTime();
    private long nextPage = System.nanoTime();

    Resync(AlarmSource source, KeyNames keys, Clock clock) {
        this.source = source;
        this.marker = List.of(keys.resyncMarker());
        this.markerAndSets =
                Stream.concat(marker.stream(), keys.deadlineSets().stream()).toList();
        this.clock = clock;
    }

    /** Starts over at the next step. Any thread may call this. */
    void request() {
        requested.set(true);
    }

    /** If it is time, writes one page of whichever of these kinds is furthest behind. Returns the time until the next step is needed. */
    Duration step(RedisConnections redis, List<AlarmKind> kinds, Consumer<List<Alarm>> write) {
        checkLease(redis);
        long began = System.nanoTime();
        if (cursors.isEmpty() || nextPage - began > 0) {
            return Duration.ofNanos((cursors.isEmpty() ? nextLeaseCheck : nextPage) - began);
        }
        Cursor behind = cursors.values().stream()
                .filter(cursor -> kinds.contains(cursor.kind()))
                .min(Comparator.comparing(Cursor::position))
                .orElse(null);
        if (behind == null) {
            return LONGEST_PAUSE;
        }
        boolean urgent = behind.position().isBefore(clock.instant().plus(URGENT));
        write.accept(readPage(behind));
        if (cursors.isEmpty()) {
            // Removes the TTL, unless another instance has taken the lease.
            LuaScript.RENEW_LEASE.run(redis, marker, token);
        }
        long ended = System.nanoTime();
        nextPage = urgent ? ended : ended + Math.min((ended - began) * PAUSE_TO_WORK_RATIO, LONGEST_PAUSE.toNanos());
        return Duration.ofNanos(nextPage - ended);
    }

    private List<Alarm> readPage(Cursor cursor) {
        List<Alarm> page = cursor.scan().next(FAR_FUTURE, PAGE);
        if (page.size() == PAGE) {
            cursors.put(
                    cursor.kind(),
                    new Cursor(cursor.kind(), cursor.scan(), page.get(PAGE - 1).at()));
        } else {
            cursors.remove(cursor.kind());
        }
        return page;
    }

    /** Renews the lease, or else tries to get it. To start over, it takes the lease from any other instance. */
    private void checkLease(RedisConnections redis) {
        boolean startOver = requested.getAndSet(false);
        if (!startOver && System.nanoTime() - nextLeaseCheck < 0) {
            return;
        }
        nextLeaseCheck = System.nanoTime() + LEASE_CHECK_INTERVAL.toNanos();
        if (startOver
                || cursors.isEmpty()
                || !LuaScript.RENEW_LEASE.<Boolean>run(redis, marker, token, "PX", LEASE_MILLIS)) {
            cursors.clear();
            if (LuaScript.ACQUIRE_LEASE.<Boolean>run(
                    redis, markerAndSets, token, LEASE_MILLIS, Boolean.toString(startOver))) {
                AlarmKind.scheduled()
                        .forEach(kind -> cursors.put(kind, new Cursor(kind, source.scan(kind, null), Instant.MIN)));
            }
        }
    }
}
