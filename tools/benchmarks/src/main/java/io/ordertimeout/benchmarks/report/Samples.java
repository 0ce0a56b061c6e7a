package io.ordertimeout.benchmarks.report;

import java.time.Duration;
import java.util.List;

/** Measured times, of which there must be at least one. */
public record Samples(List<Duration> times) {

    public Samples {
        if (times.isEmpty()) {
            throw new IllegalStateException("The work was over before anything was timed; give it a larger size");
        }
        times = times.stream().sorted().toList();
    }

    public Figure median() {
        return Figure.of(times.get(times.size() / 2));
    }

    public Figure max() {
        return Figure.of(times.get(times.size() - 1));
    }
}
