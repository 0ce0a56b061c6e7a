package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.status.Status;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** The status as gauges. One scrape reads it once; they are NaN while the database is unavailable. A slow reading goes on behind
 * the scrape, which has the shop's own metrics too, and must not wait for a busy pool. */
final class StatusGauges implements MeterBinder {
    private static final long ONE_SCRAPE_NANOS = Duration.ofMillis(100).toNanos();

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final ReadStatus source;
    private final Tags tags;

    private volatile Optional<Status> latest = Optional.empty();
    private CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);
    private long staleAt = System.nanoTime();

    StatusGauges(ReadStatus source, Tags tags) {
        this.tags = tags;
        this.source = source;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        List<Gauge.Builder<?>> gauges = List.of(
                Gauge.builder(
                                "order_timeout.database.up",
                                () -> source.outage().isEmpty() && status().isPresent() ? 1 : 0)
                        .description("1 while this instance can commit"),
                Gauge.builder(
                                "order_timeout.notifications.up",
                                () -> source.backendIssue().isEmpty() ? 1 : 0)
                        .description("1 while this instance's backend fires alarms"),
                gauge("pending.orders", "Pending orders", Status::pendingOrders),
                gauge("pending.timers", "Pending timers", Status::pendingTimers),
                gauge("overdue", "Orders and timers that are due and not handled yet", Status::overdue),
                gauge(
                        "oldest.overdue.seconds",
                        "Age of the oldest of those",
                        status -> status.oldestOverdue().toMillis() / 1e3),
                gauge("paused", "1 while timeouts are paused", status -> status.pause() == null ? 0 : 1));
        gauges.forEach(gauge -> gauge.tags(tags).register(registry));
    }

    void bindReceiver(MeterRegistry registry, String name) {
        gauge("webhook.backlog", "Events not received yet", ofReceiver(name, Status.ReceiverBacklog::backlog))
                .tag("webhook", name)
                .tags(tags)
                .register(registry);
        gauge("webhook.dead", "Dead deliveries", ofReceiver(name, Status.ReceiverBacklog::dead))
                .tag("webhook", name)
                .tags(tags)
                .register(registry);
    }

    private static ToDoubleFunction<Status> ofReceiver(String name, ToDoubleFunction<Status.ReceiverBacklog> figure) {
        return status -> status.receivers().stream()
                .filter(backlog -> backlog.name().equals(name))
                .mapToDouble(figure)
                .sum();
    }

    private Gauge.Builder<?> gauge(String name, String description, ToDoubleFunction<Status> figure) {
        return Gauge.builder(
                        "order_timeout." + name,
                        () -> status().map(figure::applyAsDouble).orElse(Double.NaN))
                .description(description);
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
