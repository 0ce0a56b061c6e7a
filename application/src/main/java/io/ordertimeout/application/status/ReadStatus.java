package io.ordertimeout.application.status;

import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.feed.ReceiverRegistry;
import io.ordertimeout.domain.alarm.HealthIssue;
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

/** Reads the status afresh, and judges whether the service is degraded. {@link HealthMonitor} has the same from memory. */
@InboundPort
public final class ReadStatus {
    private static final Duration TOO_LATE = Duration.ofSeconds(30);

    /**
     * What this instance runs with.
     *
     * @param store the database's product and version
     */
    public record Setup(String backend, String store, Cures cures) {}

    /** Where the figures come from. */
    public record Sources(
            Supplier<Optional<HealthIssue>> backend,
            StoreHealth store,
            BacklogCounts counts,
            PauseStore pauses,
            ReceiverRegistry receivers,
            DeliveryStore deliveries,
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
                Stream.of(outage.stream(), issuesInMemory(), issuesInDatabase(pause, oldest).stream())
                        .flatMap(issues -> issues)
                        .toList(),
                counts.pendingOrders(),
                counts.pendingTimers(),
                counts.overdue(),
                oldest,
                backlogs());
    }

    /** The reasons for being degraded, without counting orders and timers. */
    public List<HealthIssue> issues() {
        return Stream.concat(issuesInMemory(), issuesInDatabase().stream()).toList();
    }

    /** Why this instance cannot commit. Needs no database. */
    public Optional<HealthIssue> outage() {
        return sources.store().outage().map(setup.cures()::addTo);
    }

    /** Whether only a restart can help this instance. Needs no database. */
    public boolean needsRestart() {
        return sources.store().needsRestart();
    }

    /** Needs no database. */
    public Optional<HealthIssue> backendIssue() {
        return sources.backend().get();
    }

    Stream<HealthIssue> issuesInMemory() {
        return Stream.concat(backendIssue().stream(), sources.store().poolExhausted().stream())
                .map(setup.cures()::addTo);
    }

    List<HealthIssue> issuesInDatabase() {
        return issuesInDatabase(sources.pauses().current().orElse(null), oldestOverdue());
    }

    private List<HealthIssue> issuesInDatabase(@Nullable Pause pause, Duration oldest) {
        List<HealthIssue> issues = new ArrayList<>();
        checks.forEach(check -> issues.addAll(check.issues()));
        if (pause != null) {
            issues.add(new HealthIssue("paused", "Timeouts are paused, so no order is cancelled at its deadline."));
        }
        if (oldest.compareTo(TOO_LATE) >= 0) {
            issues.add(OverdueCause.of(pause != null, sources.counts()).issue(oldest));
        }
        for (String receiver : sources.receivers().absentWithWaitingEvents()) {
            issues.add(new HealthIssue(
                            "receiver_absent",
                            "Events wait for the " + Receiver.describe(receiver) + ", which no running instance has.")
                    .with("receiver", receiver)
                    .with("cause", HandlerGroup.isName(receiver) ? "handler" : "webhook"));
        }
        for (String receiver : sources.receivers().known()) {
            long dead = sources.deliveries().countDead(receiver);
            if (dead > 0) {
                issues.add(new HealthIssue(
                                "dead_deliveries",
                                "Dead deliveries to " + Receiver.describe(receiver) + ": " + dead + ".")
                        .with("receiver", receiver)
                        .with("count", dead));
            }
        }
        return issues.stream().map(setup.cures()::addTo).toList();
    }

    private Duration oldestOverdue() {
        return sources.counts()
                .oldestOverdue()
                .map(at -> Duration.between(at, clock.instant()))
                .orElse(Duration.ZERO);
    }

    private List<Status.ReceiverBacklog> backlogs() {
        List<String> receivers = sources.receivers().known();
        long last = receivers.isEmpty() ? 0 : sources.sequencer().refresh();
        DeliveryStore store = sources.deliveries();
        return receivers.stream()
                .map(name -> new Status.ReceiverBacklog(
                        name,
                        Math.max(0, last - store.position(name)) + store.countOpen(name),
                        store.countDead(name),
                        store.retryingError(name).orElse(null)))
                .toList();
    }
}
