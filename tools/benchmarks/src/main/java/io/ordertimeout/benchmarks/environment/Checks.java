package io.ordertimeout.benchmarks.environment;

/** A figure counts only if the work behind it was done. */
public final class Checks {
    private Checks() {}

    public static void same(String what, long expected, long found) {
        if (found != expected) {
            throw new IllegalStateException(what + ": expected " + expected + ", found " + found);
        }
    }
}
