package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Notes in the database, every few seconds, that this instance is running. That also shows that it can commit. */
public final class Heartbeat implements AutoCloseable {

    static final Duration INTERVAL = Duration.ofSeconds(3);

    /** An instance that was killed could not say that it stopped, so it counts as stopped after this much silence. */
    static final Duration SILENCE = INTERVAL.multipliedBy(3);

    private static final Duration FORGET_AFTER = Duration.ofDays(7);

    private final String id = UUID.randomUUID().toString();
    private final Loop loop = new Loop("heartbeat", this::beat);
    private final Database database;
    private final PrivilegeCheck privileges;
    private final Clock clock;
    private final SilenceCutoff cutoff;

    public Heartbeat(Database database, Clock clock) {
        this.database = database;
        this.privileges = new PrivilegeCheck(database);
        this.clock = clock;
        this.cutoff = new SilenceCutoff(clock.millis());
        database.addMappers(InstanceMapper.class);
    }

    /** The key of this instance's row. */
    public String instanceId() {
        return id;
    }

    /** Another instance counts as running if its last heartbeat is after this, in epoch milliseconds. */
    public long runningIfSeenAfter() {
        return cutoff.at(clock.millis());
    }

    /** The first beat is written before this returns, and so before the instance changes any row. */
    void start() {
        tryTo(() -> write(false));
        tryTo(this::forgetOldInstances);
        database.outages().onOutage(loop::wake);
        loop.start();
    }

    @Override
    public void close() {
        loop.close();
        tryTo(() -> write(true));
    }

    private Duration beat() {
        database.outages().probe(() -> {
            write(false);
            cutoff.beat(clock.millis());
            privileges.run();
        });
        return INTERVAL;
    }

    private void write(boolean stopped) {
        database.write(session -> {
            InstanceMapper instances = session.getMapper(InstanceMapper.class);
            if (instances.update(id, clock.millis(), stopped) == 0) {
                instances.insert(id, clock.millis(), stopped);
            }
            return stopped;
        });
    }

    /** By key, since a DELETE that scans would wait for the row of a frozen instance. */
    private void forgetOldInstances() {
        database.write(session -> {
            InstanceMapper instances = session.getMapper(InstanceMapper.class);
            List<String> old = instances.seenBefore(clock.millis() - FORGET_AFTER.toMillis());
            old.forEach(instances::delete);
            return old;
        });
    }

    private static void tryTo(Runnable work) {
        try {
            work.run();
        } catch (StoreUnavailableException e) {
            // An instance that is silent for a while counts as stopped, and an old row does no harm.
        }
    }
}
