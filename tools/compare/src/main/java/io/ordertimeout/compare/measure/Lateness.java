package io.ordertimeout.compare.measure;

import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * Milliseconds from deadline to commit, of the orders that were cancelled.
 *
 * @param percentiles the 0th to the 100th. In a burst they are also the course of the drain
 */
public record Lateness(long p50, long p99, long max, List<Long> percentiles) {
    static Lateness of(Histogram millis) {
        List<Long> percentiles = IntStream.rangeClosed(0, 100)
                .mapToObj(millis::getValueAtPercentile)
                .toList();
        return new Lateness(percentiles.get(50), percentiles.get(99), percentiles.get(100), percentiles);
    }
}
