package io.ordertimeout.benchmarks.report;

/** A bound on a figure, or on its ratio to a baseline. */
public record Target(boolean isFloor, double bound) {
    public static Target atLeast(double bound) {
        return new Target(true, bound);
    }

    public static Target atMost(double bound) {
        return new Target(false, bound);
    }

    String verdict(double value) {
        return (isFloor ? value >= bound : value <= bound) ? "met" : "**missed**";
    }

    String text(String unit) {
        return (isFloor ? "at least " : "at most ") + new Figure(bound, unit);
    }
}
