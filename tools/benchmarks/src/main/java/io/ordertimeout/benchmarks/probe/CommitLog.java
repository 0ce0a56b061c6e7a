package io.ordertimeout.benchmarks.probe;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** When each cancellation was committed, kept in memory until the benchmark fetches it. */
public final class CommitLog {
    /** In place of the path that fired: the order was delivered again, after it had been closed. */
    public static final String REPEAT = "repeat";

    private record Commit(List<String> ids, String firedBy, long at) {}

    private final Queue<Commit> commits = new ConcurrentLinkedQueue<>();
    private volatile long lastCommit;

    public void add(List<String> ids, String firedBy, long at) {
        lastCommit = at;
        commits.add(new Commit(ids, firedBy, at));
    }

    /** Hands over a line for each cancellation, but only after a lull, so as not to slow what is being timed. */
    public String drain(long lullMillis) {
        StringBuilder lines = new StringBuilder();
        if (System.currentTimeMillis() - lastCommit >= lullMillis) {
            for (Commit next = commits.poll(); next != null; next = commits.poll()) {
                for (String id : next.ids()) {
                    lines.append(id + " " + next.firedBy() + " " + next.at() + "\n");
                }
            }
        }
        return lines.toString();
    }
}
