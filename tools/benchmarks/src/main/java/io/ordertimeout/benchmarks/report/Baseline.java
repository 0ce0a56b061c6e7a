package io.ordertimeout.benchmarks.report;

/** What a figure is held against. */
public record Baseline(String name, Figure figure) {
    String text() {
        return name + ": " + figure;
    }
}
