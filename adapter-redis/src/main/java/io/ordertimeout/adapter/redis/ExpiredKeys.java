package io.ordertimeout.adapter.redis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The keys for which an expiry notification has recently come. Those that another instance claimed are never consumed
 * here, so keys are kept in two generations, and the older one is dropped whole.
 */
final class ExpiredKeys {
    private static final int GENERATION_SIZE = 100_000;
    private static final Duration GENERATION_TIME = Duration.ofSeconds(15);

    record Consumed(List<String> expired, List<String> missing) {}

    private final KeyNames keys;
    private Set<String> newer = new HashSet<>();
    private Set<String> older = new HashSet<>();
    private long newerSince = System.nanoTime();

    ExpiredKeys(KeyNames keys) {
        this.keys = keys;
    }

    /** Records a notification. Runs on the event loop for every key that expires in the database, ours or not. */
    void onExpired(String name) {
        if (keys.isWatched(name)) {
            add(name);
        }
    }

    /** Removes these keys, and tells for which of them a notification has come. */
    synchronized Consumed consume(List<String> names) {
        Consumed consumed = new Consumed(new ArrayList<>(names.size()), new ArrayList<>());
        for (String name : names) {
            (newer.remove(name) || older.remove(name) ? consumed.expired() : consumed.missing()).add(name);
        }
        return consumed;
    }

    synchronized void forgetOld() {
        if (System.nanoTime() - newerSince > GENERATION_TIME.toNanos()) {
            rotate();
        }
    }

    private synchronized void add(String name) {
        if (newer.size() >= GENERATION_SIZE) {
            rotate();
        }
        newer.add(name);
    }

    private void rotate() {
        older = newer;
        newer = new HashSet<>();
        newerSince = System.nanoTime();
    }
}
