package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntSupplier;

/** Keeps this instance's row. While its workers run, it renews the row every few seconds, which also shows that it can commit. */
public final class Heartbeat {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    /** An instance that was killed could not say that it stopped, so it counts as stopped after this much silence. */
    static final Duration SILENCE = INTERVAL.multipliedBy(3);

    private static final Duration FORGET_AFTER = Duration.ofDays(7);

    private final String id = UUID.randomUUID().toString();
    private final Loop loop = new Loop("heartbeat", this::beat);
    private final Database database;
    private final InstanceMapper instances;
    private final PrivilegeCheck privileges;
    private final Clock clock;
    private final SilenceCutoff cutoff;
    private volatile InstanceRole role = InstanceRole.NONE;

    /** The clock is always the database's, even in a test that moves time: other processes judge the row by theirs. */
    public Heartbeat(Database database, Clock clock) {
        this.database = database;
        this.privileges = new PrivilegeCheck(database);
        this.clock = clock;
        this.cutoff = new SilenceCutoff(clock.millis());
        this.instances = database.mapper(InstanceMapper.class);
    }

    /** The key of this instance's row. */
    public String instanceId() {
        return id;
    }

    /** Another instance counts as running if its last heartbeat is after this, in epoch milliseconds. */
    public long runningIfSeenAfter() {
        long now = clock.millis();
        return loop.isRunning() ? cutoff.at(now) : now - SILENCE.toMillis();
    }

    /** The first beat is written before this returns, and so before the instance changes any row. */
    public void start(InstanceRole role, Runnable onChange) {
        this.role = role;
        cutoff.restart(clock.millis());
        database.outages().startWatching(() -> {
            onChange.run();
            loop.wake();
        });
        tryTo(() -> write(false));
        tryTo(this::forgetOldInstances);
        loop.start();
    }

    public void stop() {
        if (loop.isRunning()) {
            loop.close();
            database.outages().stopWatching();
            tryTo(() -> write(true));
        }
    }

    /** It is kept in this instance's own row, which no other locks, and which stays for days after it stops. */
    public void markFeedReadUntil(Instant until) {
        updateOwnRow(() -> instances.markFeedRead(id, until.toEpochMilli()));
    }

    public boolean isFeedRead() {
        return instances.countFeedRead(clock.millis()) > 0;
    }

    /** The owners of the payment checks that running instances have. */
    public Set<String> runningPaymentChecks() {
        return instances.paymentChecks(runningIfSeenAfter());
    }

    /** The main classes of the other applications with handlers and no name. A stopped one counts while its row is kept. */
    public Set<String> otherUnnamedApplications(String mainClass) {
        return instances.otherUnnamedApplications(mainClass);
    }

    private Duration beat() {
        database.outages()
                .probe(
                        () -> {
                            write(false);
                            cutoff.beat(clock.millis());
                        },
                        privileges::run);
        return INTERVAL;
    }

    private void write(boolean stopped) {
        updateOwnRow(() -> instances.update(id, clock.millis(), stopped, role));
    }

    /** Makes the row if it is missing. */
    private void updateOwnRow(IntSupplier update) {
        for (int tries = 0; tries < 2 && update.getAsInt() == 0; tries++) {
            database.insertIfAbsent(() -> instances.insertStopped(id, clock.millis()) == 1);
        }
    }

    /** By key, since a DELETE that scans would wait for the row of a frozen instance. */
    private void forgetOldInstances() {
        database.writeWithoutResult(() ->
                instances.seenBefore(clock.millis() - FORGET_AFTER.toMillis()).forEach(instances::delete));
    }

    private static void tryTo(Runnable work) {
        try {
            work.run();
        } catch (StoreUnavailableException e) {
            // An instance that is silent for a while counts as stopped, and an old row does no harm.
        }
    }
}
