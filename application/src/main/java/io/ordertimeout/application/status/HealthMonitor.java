package io.ordertimeout.application.status;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the health reasons in memory, so that a health check needs no connection, and logs each one when it begins, every ten
 * minutes, and when it ends. Reading and logging have a thread each, since an outage must be logged while a read hangs in it.
 */
public final class HealthMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HealthMonitor.class);
    private static final Duration READ_EVERY = Duration.ofSeconds(5);
    private static final Duration LOG_EVERY = Duration.ofSeconds(1);
    private static final Duration REPEAT_AFTER = Duration.ofMinutes(10);

    private final ReadStatus status;
    private final Clock clock;
    private final Loop reading = new Loop("health-reader", this::read);
    private final Loop logging = new Loop("health-log", this::logChanges);
    private final List<Consumer<String>> subscribers = new CopyOnWriteArrayList<>();

    /** When each lasting reason was last logged. */
    private final Map<String, Instant> loggedAt = new HashMap<>();

    private volatile List<HealthIssue> inDatabase = List.of();
    private volatile Runnable flushLogs = () -> {};

    public HealthMonitor(ReadStatus status, Clock clock) {
        this.status = status;
        this.clock = clock;
    }

    /** {@code flushLogs} runs with each reading, so that other logs need no thread of their own. */
    public void start(Runnable flushLogs) {
        this.flushLogs = flushLogs;
        reading.start();
        logging.start();
    }

    /** Why this instance is down, if it is, and then why it is degraded. What the database holds is at most a few seconds old. */
    public List<HealthIssue> issues() {
        return status.issuesWith(inDatabase);
    }

    /** Tells the subscriber the code of each reason that it logs. */
    public void subscribe(Consumer<String> subscriber) {
        subscribers.add(subscriber);
    }

    /** Runs by itself every second. Call it too for a change that may be over by then. */
    public synchronized Duration logChanges() {
        Instant now = clock.instant();
        Set<String> lasting = new HashSet<>();
        for (HealthIssue issue : issues()) {
            String receiver = issue.arguments().get("receiver");
            String reason = issue.code() + (receiver == null ? "" : " (" + receiver + ")");
            Instant last = loggedAt.get(reason);
            lasting.add(reason);
            if (last == null || !now.isBefore(last.plus(REPEAT_AFTER))) {
                loggedAt.put(reason, now);
                LOG.warn(
                        "Health reason {} {}: {} Cure: {}",
                        reason,
                        last == null ? "began" : "goes on",
                        issue.message(),
                        issue.cure());
                subscribers.forEach(subscriber -> subscriber.accept(issue.code()));
            }
        }
        for (String reason : List.copyOf(loggedAt.keySet())) {
            if (!lasting.contains(reason)) {
                loggedAt.remove(reason);
                LOG.info("Health reason {} ended", reason);
            }
        }
        return LOG_EVERY;
    }

    /** The reasons are forgotten, not ended: nobody is watching them any more. */
    @Override
    public void close() {
        reading.close();
        logging.close();
        synchronized (this) {
            inDatabase = List.of();
            loggedAt.clear();
        }
    }

    Duration read() {
        flushLogs.run();
        inDatabase = status.issuesInDatabase();
        logging.wake();
        return READ_EVERY;
    }
}
