package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.DatabaseClock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells which instances run on a database, by comparing their heartbeats with those of the moment at which it was made. */
public final class RunningInstances {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private final Database database;
    private final InstanceMapper instances;
    private final Set<InstanceMapper.Beat> before;

    public RunningInstances(Database database) {
        this.database = database;
        this.instances = database.mapper(InstanceMapper.class);
        this.before = Set.copyOf(instances.beats());
    }

    /** The latest of any instance, in epoch milliseconds; 0 if there is none. */
    public long lastHeartbeat() {
        return instances.lastSeenAt();
    }

    /** The ids of those that have not said that they stopped. Some may have been killed. */
    public Set<String> notStopped() {
        return before.stream()
                .filter(beat -> !beat.stopped())
                .map(InstanceMapper.Beat::id)
                .collect(Collectors.toSet());
    }

    /** May take some seconds, until one of the instances with these ids has given a sign of life, or each has been silent for long enough. */
    public boolean isAnyRunning(Predicate<String> ids) {
        long end = System.nanoTime() + Heartbeat.SILENCE.toNanos();
        while (true) {
            List<InstanceMapper.Beat> open = instances.beats().stream()
                    .filter(beat -> !beat.stopped() && ids.test(beat.id()))
                    .toList();
            if (!before.containsAll(open)) {
                return true;
            }
            long silentSince = DatabaseClock.readMillis(database) - Heartbeat.SILENCE.toMillis();
            if (open.stream().noneMatch(beat -> beat.seenAt() > silentSince) || System.nanoTime() - end > 0) {
                return false;
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
    }

    /** Whether any instance has run meanwhile, however briefly. */
    public boolean hasAnyRunSince() {
        return !before.containsAll(instances.beats());
    }
}
