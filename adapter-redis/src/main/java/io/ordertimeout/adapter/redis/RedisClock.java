package io.ordertimeout.adapter.redis;

import java.time.Clock;
import java.time.Instant;

/**
 * Translates between our clock and Redis's, which may be minutes apart. Unlike a relative TTL, a translated deadline is
 * not made late by the time that its command spends on the way.
 *
 * <p>Redis reads its clock between our request and its reply, which gives an upper and a lower bound on how far ahead
 * it is. The lowest upper bound so far is used, so that an error makes a deadline late rather than early. It is
 * replaced when a new lower bound exceeds it, which means that one of the clocks has moved.
 */
final class RedisClock {
    /** Far from any real offset, so the first reading counts as a jump. */
    private static final long UNKNOWN = Long.MAX_VALUE / 2;

    private static final long JUMP_MICROS = 100_000;

    private final Clock clock;
    private final Runnable onJump;
    private volatile long aheadMicros = UNKNOWN;

    /** {@code onJump} runs when deadlines translated so far have become wrong. */
    RedisClock(Clock clock, Runnable onJump) {
        this.clock = clock;
        this.onJump = onJump;
    }

    Instant now() {
        return clock.instant();
    }

    /** Records what Redis's clock showed at some moment between {@code asked} and now. */
    synchronized void observe(Instant asked, long redisMicros) {
        long atMost = redisMicros - micros(asked);
        long answered = micros(now());
        // If our clock counts whole milliseconds, it may be nearly one behind.
        long atLeast = redisMicros - (answered % 1_000 == 0 ? answered + 1_000 : answered);
        long former = aheadMicros;
        if (former > atMost || former < atLeast) {
            aheadMicros = atMost;
            if (Math.abs(atMost - former) > JUMP_MICROS) {
                onJump.run();
            }
        }
    }

    long toRedisMicros(Instant ours) {
        return micros(ours) + aheadMicros;
    }

    private static long micros(Instant instant) {
        return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
    }
}
