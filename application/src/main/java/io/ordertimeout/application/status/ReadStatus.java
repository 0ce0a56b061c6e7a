package io.ordertimeout.application.status;

import io.ordertimeout.application.delivery.DeliveryLog;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.port.InboundPort;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the status, and judges whether the service is degraded. */
@InboundPort
public final class ReadStatus {
    private static final Duration TOO_LATE = Duration.ofSeconds(30);

    /**
     * What this instance runs with.
     *
     * @param receivers its own webhooks, and the handlers of every application on the database
     */
    public record Setup(String backend, String store, Supplier<List<String>> receivers) {}

    /** Where the figures come from. */
    public record Sources(
            TimeoutPort timeouts,
            StoreHealth store,
            BacklogCounts counts,
            PauseStore pauses,
            DeliveryLog deliveries,
            FeedSequencer sequencer) {}

    private final Setup setup;
    private final Sources sources;
    private final List<HealthCheck> checks;
    private final Clock clock;

    public ReadStatus(Setup setup, Sources sources, List<HealthCheck> checks, Clock clock) {
        this.checks = checks;
        this.setup = setup;
        this.sources = sources;
        this.clock = clock;
    }

    public Status status() {
        BacklogCounts counts = sources.counts();
        Pause pause = sources.pauses().current().orElse(null);
        Duration oldest = oldestOverdue();

        Optional<HealthIssue> outage = outage();
        return new Status(
                setup.backend(),
                setup.store(),
                clock.instant(),
                pause,
                outage.isEmpty(),
                Stream.concat(outage.stream(), issues(pause, oldest).stream()).toList(),
                counts.pendingOrders(),
                counts.pendingTimers(),
                counts.overdue(),
                oldest,
                backlogs());
    }

    /** The reasons for being degraded, without counting orders and timers. */
    public List<HealthIssue> issues() {
        return issues(sources.pauses().current().orElse(null), oldestOverdue());
    }

    /** Why this instance cannot commit. Needs no database. */
    public Optional<HealthIssue> outage() {
        return sources.store().outage();
    }

    /** Whether only a restart can help this instance. Needs no database. */
    public boolean needsRestart() {
        return sources.store().needsRestart();
    }

    /** Needs no database. */
    public Optional<HealthIssue> backendIssue() {
        return sources.timeouts().health();
    }

    private List<HealthIssue> issues(@Nullable Pause pause, Duration oldest) {
        List<HealthIssue> issues = new ArrayList<>();
        backendIssue().ifPresent(issues::add);
        checks.forEach(check -> issues.addAll(check.issues()));
        if (pause != null) {
            issues.add(new HealthIssue(
                    "paused",
                    "Timeouts are paused, so no order is cancelled at its deadline.",
                    "POST /v1/timeouts/resume"));
        }
        if (oldest.compareTo(TOO_LATE) >= 0) {
            issues.add(OverdueCause.of(pause != null, sources.counts()).issue(oldest));
        }
        for (String receiver : setup.receivers().get()) {
            long dead = sources.deliveries().countDead(receiver);
            if (dead > 0) {
                issues.add(new HealthIssue(
                                "dead_deliveries",
                                "Dead deliveries to " + Receiver.describe(receiver) + ": " + dead + ".",
                                "Fix the receiver (see GET /v1/deliveries?status=DEAD), then POST /v1/deliveries/replay")
                        .with("receiver", receiver)
                        .with("count", dead));
            }
        }
        return issues;
    }

    private Duration oldestOverdue() {
        return sources.counts()
                .oldestOverdue()
                .map(at -> Duration.between(at, clock.instant()))
                .orElse(Duration.ZERO);
    }

    private List<Status.ReceiverBacklog> backlogs() {
        List<String> receivers = setup.receivers().get();
        long last = receivers.isEmpty() ? 0 : sources.sequencer().refresh();
        DeliveryLog log = sources.deliveries();
        return receivers.stream()
                .map(name -> new Status.ReceiverBacklog(
                        name,
                        Math.max(0, last - log.position(name)) + log.countOpen(name),
                        log.countDead(name),
                        log.retryingError(name).orElse(null)))
                .toList();
    }
}
