package io.ordertimeout.application.status;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Keeps the health reasons in memory, so that a health check needs no connection, and has them logged.
 * Reading and logging have a thread each, since an outage must be logged while a read hangs in it.
 */
public final class HealthMonitor implements AutoCloseable {

    private static final Duration READ_EVERY = Duration.ofSeconds(5);
    private static final Duration LOG_EVERY = Duration.ofSeconds(1);

    private final ReadStatus status;
    private final HealthLog log;
    private final Loop reading = new Loop("health-reader", this::read);
    private final Loop logging = new Loop("health-log", this::logChanges);
    private final List<Consumer<String>> subscribers = new CopyOnWriteArrayList<>();

    private volatile List<HealthIssue> inDatabase = List.of();
    private volatile Runnable flushLogs = () -> {};

    public HealthMonitor(ReadStatus status, Clock clock) {
        this.status = status;
        this.log = new HealthLog(clock::millis);
    }

    /** {@code flushLogs} runs with each reading, so that other logs need no thread of their own. */
    public void start(Runnable flushLogs) {
        this.flushLogs = flushLogs;
        reading.start();
        logging.start();
    }

    /** Why this instance is down, if it is, and then why it is degraded. What the database holds is at most a few seconds old. */
    public List<HealthIssue> issues() {
        return status.issuesWith(status.outage(), inDatabase);
    }

    /** Tells the subscriber the code of each reason that it logs. */
    public void subscribe(Consumer<String> subscriber) {
        subscribers.add(subscriber);
    }

    /** Runs by itself every second. Call it too for a change that may be over by then. */
    public synchronized Duration logChanges() {
        log.update(issues()).forEach(issue -> subscribers.forEach(subscriber -> subscriber.accept(issue.code())));
        return LOG_EVERY;
    }

    /** The reasons are forgotten, not ended: nobody is watching them any more. */
    @Override
    public void close() {
        reading.close();
        logging.close();
        synchronized (this) {
            inDatabase = List.of();
            log.forget();
        }
    }

    Duration read() {
        flushLogs.run();
        inDatabase = status.issuesInDatabase();
        logging.wake();
        return READ_EVERY;
    }
}
