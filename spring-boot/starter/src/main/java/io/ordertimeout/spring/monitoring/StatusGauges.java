package io.ordertimeout.spring.monitoring;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.status.Status;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** The status as gauges. One scrape reads it once; they are NaN while the database is unavailable. A slow reading goes on behind
 * the scrape, which has the shop's own metrics too, and must not wait for a busy pool. */
final class StatusGauges {
    private static final long ONE_SCRAPE_NANOS = Duration.ofMillis(100).toNanos();

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final ReadStatus source;
    private final Meters meters;

    private volatile Optional<Status> latest = Optional.empty();
    private CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);
    private long staleAt = System.nanoTime();

    StatusGauges(Meters meters, ReadStatus source) {
        this.meters = meters;
        this.source = source;
        meters.flag(
                "database.up",
                "1 while this instance can commit",
                () -> source.outage().isEmpty() && status().isPresent());
        meters.flag(
                "notifications.up",
                "1 while this instance's backend fires alarms",
                () -> source.backendIssue().isEmpty());
        gauge("pending.orders", "Pending orders", Status::pendingOrders);
        gauge("pending.timers", "Pending timers", Status::pendingTimers);
        gauge("overdue", "Orders and timers that are due and not handled yet", Status::overdue);
        gauge(
                "oldest.overdue.seconds",
                "Age of the oldest of those",
                status -> status.oldestOverdue().toMillis() / 1e3);
        gauge("paused", "1 while timeouts are paused", status -> status.pause() == null ? 0 : 1);
    }

    void addReceiver(String name) {
        gauge(
                "webhook.backlog",
                "Events not received yet",
                ofReceiver(name, Status.ReceiverBacklog::backlog),
                "webhook",
                name);
        gauge("webhook.dead", "Dead deliveries", ofReceiver(name, Status.ReceiverBacklog::dead), "webhook", name);
    }

    private static ToDoubleFunction<Status> ofReceiver(String name, ToDoubleFunction<Status.ReceiverBacklog> figure) {
        return status -> status.receivers().stream()
                .filter(backlog -> backlog.name().equals(name))
                .mapToDouble(figure)
                .sum();
    }

    private void gauge(String name, String description, ToDoubleFunction<Status> figure, String... tags) {
        meters.gauge(
                name, description, () -> status().map(figure::applyAsDouble).orElse(Double.NaN), tags);
    }

    private synchronized Optional<Status> status() {
        if (reading.isDone() && System.nanoTime() - staleAt >= 0) {
            reading = CompletableFuture.runAsync(this::read, new SharedThreads("gauges"));
            reading.copy()
                    .completeOnTimeout(null, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            staleAt = System.nanoTime() + ONE_SCRAPE_NANOS;
        }
        return latest;
    }

    private void read() {
        try {
            latest = Optional.of(source.status());
        } catch (StoreUnavailableException e) {
            latest = Optional.empty();
        }
    }
}
