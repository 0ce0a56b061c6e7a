package io.ordertimeout.benchmarks.product;

import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import java.time.Duration;
import java.time.Instant;

/** Reads what the probe in a running product has noted. */
public record ProbeReader(LoopbackClient http) {

    public record FiredTimers(long count, Instant lastCommit) {}

    /** Reports the cancellations since the last call, unless one came within the lull. */
    public void drain(Duration lull, CancellationListener listener) {
        http.get("/probe?lullMillis=" + lull.toMillis())
                .lines()
                .map(line -> line.split(" ", -1))
                .forEach(words -> listener.cancelled(words[0], words[1], instant(words[2])));
    }

    public FiredTimers firedTimers() {
        String[] words = http.get("/probe/timers").split(" ", -1);
        return new FiredTimers(Long.parseLong(words[0]), instant(words[1]));
    }

    private static Instant instant(String millis) {
        return Instant.ofEpochMilli(Long.parseLong(millis));
    }
}
