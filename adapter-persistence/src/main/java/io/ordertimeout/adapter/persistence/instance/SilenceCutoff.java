package io.ordertimeout.adapter.persistence.instance;

/**
 * Says how old another instance's last heartbeat may be. While this instance cannot write its own, the others most
 * likely cannot either, so that time is not held against them. Times are epoch milliseconds.
 */
final class SilenceCutoff {
    private static final long SILENCE = Heartbeat.SILENCE.toMillis();
    private static final long MISSED_A_BEAT = Heartbeat.INTERVAL.plusSeconds(1).toMillis();

    private long lastBeat;
    private long heldCutoff;
    private long heldUntil;

    SilenceCutoff(long now) {
        this.lastBeat = now;
    }

    /** The time in which this instance was stopped was no outage. */
    synchronized void restart(long now) {
        lastBeat = now;
        heldUntil = 0;
    }

    synchronized void beat(long now) {
        if (now - lastBeat > MISSED_A_BEAT) {
            heldCutoff = at(now);
            heldUntil = now + SILENCE;
        }
        lastBeat = now;
    }

    /** An instance whose last heartbeat is after this counts as running. */
    synchronized long at(long now) {
        if (lastBeat < heldUntil) {
            return heldCutoff;
        }
        return (now - lastBeat > MISSED_A_BEAT ? lastBeat : now) - SILENCE;
    }
}
