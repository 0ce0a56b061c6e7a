package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.application.status.StoreHealth;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether this instance can commit, for as long as it is watching. Any statement can begin an outage, but only a probe
 * ends it: on a read-only or full database much else still succeeds.
 */
public final class OutageTracker implements StoreHealth {
    /** The probe commits every few seconds, so this long without any commit means that commits hang. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(9);

    /** A probe needs little space and may succeed on a full disk, so the database counts as full for this long. */
    private static final Duration FULL_FOR = Duration.ofSeconds(8);

    /** Longer than all the timeouts of one probe together, but for its waits for a connection. */
    private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(1);

    private record Outage(StoreUnavailableException cause, long since, long seenAt) {}

    private final boolean embedded;
    private final Duration longestProbe;
    private final BooleanSupplier isPoolExhausted;
    private final LongSupplier nanoTime;

    /** Null while nobody probes. */
    private volatile @Nullable Runnable onChange;

    private volatile @Nullable Outage outage;
    private volatile boolean refused;
    private volatile long committedAt;
    private volatile long exhaustedAt;
    private volatile long probeEndedAt;
    private long recoveredAt;

    OutageTracker(
            boolean embedded, Duration waitForConnection, BooleanSupplier isPoolExhausted, LongSupplier nanoTime) {
        this.longestProbe = GIVE_UP_AFTER.plus(waitForConnection.multipliedBy(2));
        this.embedded = embedded;
        this.isPoolExhausted = isPoolExhausted;
        this.nanoTime = nanoTime;
    }

    /** The caller probes from now on. {@code onChange} runs when an outage begins or ends. It lets the caller probe again at once, so that one lost connection is an outage for only a moment. */
    public synchronized void startWatching(Runnable onChange) {
        committedAt = nanoTime.getAsLong();
        exhaustedAt = committedAt;
        probeEndedAt = committedAt;
        recoveredAt = committedAt;
        this.onChange = onChange;
    }

    public synchronized void stopWatching() {
        onChange = null;
        outage = null;
    }

    /**
     * Finds out whether the instance can work.
     *
     * @param commit writes a row
     * @param checkPrivileges runs only after a refusal, to learn whether that concerns what the instance cannot do without
     */
    public void probe(Runnable commit, Runnable checkPrivileges) {
        long began = nanoTime.getAsLong();
        try {
            commit.run();
            if (refused) {
                checkPrivileges.run();
                refused = false;
            }
            probeSucceeded(began);
        } catch (StoreUnavailableException e) {
            if (e.reason().isRefusal()) {
                record(e);
            }
            throw e;
        } finally {
            probeEndedAt = nanoTime.getAsLong();
        }
    }

    @Override
    public Optional<HealthIssue> outage() {
        Outage current = outage;
        if (current != null) {
            return Optional.of(current.cause().toHealthIssue());
        }
        // A shop that is merely busy must not be taken out of its service registry.
        return isSilent() && !wasExhaustedWithin(LONGEST_SILENCE)
                ? Optional.of(new StoreUnavailableException(
                                UnavailableReason.UNREACHABLE,
                                "no commit has succeeded for " + LONGEST_SILENCE.toSeconds() + " s",
                                null)
                        .toHealthIssue())
                : Optional.empty();
    }

    @Override
    public Optional<HealthIssue> poolExhausted() {
        return outage == null && isSilent() && wasExhaustedWithin(LONGEST_SILENCE)
                ? Optional.of(new HealthIssue(
                        "pool_exhausted",
                        "The pool, or the half that order-timeout may use, has had no free connection for "
                                + LONGEST_SILENCE.toSeconds() + " s, so timeouts and handlers are late."))
                : Optional.empty();
    }

    /** The probe hangs, or the embedded database cannot be opened again. A restart frees no disk, so that case waits. */
    @Override
    public boolean needsRestart() {
        Outage current = outage;
        return (onChange != null && isOlderThan(probeEndedAt, longestProbe) && !wasExhaustedWithin(longestProbe))
                || (embedded
                        && current != null
                        && current.cause().reason() != UnavailableReason.FULL
                        && isOlderThan(current.since(), GIVE_UP_AFTER));
    }

    void committed() {
        committedAt = nanoTime.getAsLong();
    }

    /** Notes a failed statement, and returns the exception for its caller. */
    StoreUnavailableException failed(UnavailableReason reason, RuntimeException failure, long began) {
        // A shop's pool reports a wait in vain just as it does a lost server.
        boolean busy = reason == UnavailableReason.UNREACHABLE && isPoolExhausted.getAsBoolean();
        StoreUnavailableException unavailable = new StoreUnavailableException(
                busy ? UnavailableReason.BUSY : reason, SqlFailures.describe(failure), failure);
        if (unavailable.reason().isOutage()) {
            recordUnlessOver(unavailable, began);
        } else if (reason.isRefusal() && !refused) {
            refused = true;
            tellWatcher();
        }
        return unavailable;
    }

    /** A statement that began before the last outage ended was only slow to learn of that one. */
    private synchronized void recordUnlessOver(StoreUnavailableException cause, long began) {
        if (began - recoveredAt >= 0) {
            record(cause);
        }
    }

    private synchronized void record(StoreUnavailableException cause) {

        Outage earlier = outage;
        long now = nanoTime.getAsLong();
        // A full disk also breaks connections, but it is the cause that an operator needs to hear.
        if (onChange == null || (isStillFull(earlier) && cause.reason() != UnavailableReason.FULL)) {
            return;
        }
        boolean goesOn = earlier != null && earlier.cause().reason() == cause.reason();
        outage = new Outage(cause, earlier != null && goesOn ? earlier.since() : now, now);
        if (!goesOn) {
            tellWatcher();
        }
    }

    private synchronized void probeSucceeded(long began) {
        if (outage != null && !isStillFull(outage)) {
            recoveredAt = began;
            outage = null;
            tellWatcher();
        }
    }

    private void tellWatcher() {
        Optional.ofNullable(onChange).ifPresent(Runnable::run);
    }

    private boolean isSilent() {
        return onChange != null && isOlderThan(committedAt, LONGEST_SILENCE);
    }

    private boolean wasExhaustedWithin(Duration age) {
        if (isPoolExhausted.getAsBoolean()) {
            exhaustedAt = nanoTime.getAsLong();
        }
        return !isOlderThan(exhaustedAt, age);
    }

    private boolean isStillFull(@Nullable Outage known) {
        return known != null
                && known.cause().reason() == UnavailableReason.FULL
                && !isOlderThan(known.seenAt(), FULL_FOR);
    }

    private boolean isOlderThan(long time, Duration age) {
        return nanoTime.getAsLong() - time > age.toNanos();
    }
}
