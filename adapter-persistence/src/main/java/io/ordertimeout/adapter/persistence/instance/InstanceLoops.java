package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.loop.Loop;
import java.time.Duration;

/** The background work that each instance does on its database, whatever its settings. */
public final class InstanceLoops implements AutoCloseable {
    private static final Duration LOOK_FOR_FAILOVER_EVERY = Duration.ofSeconds(5);

    private final Heartbeat heartbeat;
    private final StalledSessionCleaner stalledSessions;
    private final Loop failoverWatch;

    public InstanceLoops(Database database, Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.stalledSessions = new StalledSessionCleaner(database);
        this.failoverWatch = new Loop("failover-watch", () -> {
            database.followFailover();
            return LOOK_FOR_FAILOVER_EVERY;
        });
    }

    public void start() {
        heartbeat.start();
        failoverWatch.start();
        stalledSessions.start();
    }

    @Override
    public void close() {
        failoverWatch.close();
        stalledSessions.close();
        heartbeat.close();
    }
}
