package io.ordertimeout.application.status;

import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.port.InboundPort;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
            DeliveryStore deliveries) {}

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
                issuesWith(outage, issuesInDatabase(pause, oldest)),
                counts.pendingOrders(),
                counts.pendingTimers(),
                counts.overdue(),
                oldest,
                backlogs());
    }

    /** The reasons for being down or degraded, without counting orders and timers. */
    public List<HealthIssue> issues() {
        try {
            return issuesWith(outage(), issuesInDatabase());
        } catch (StoreUnavailableException e) {
            return List.of(setup.cures().addTo(e.toHealthIssue()));
        }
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

    /** The reasons that need no database, an outage first, and then those that were read from it. */
    List<HealthIssue> issuesWith(Optional<HealthIssue> outage, List<HealthIssue> inDatabase) {
        Stream<HealthIssue> inMemory = Stream.of(
                        outage, backendIssue(), sources.store().poolExhausted())
                .flatMap(Optional::stream);
        return Stream.concat(inMemory.map(setup.cures()::addTo), inDatabase.stream())
                .toList();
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
        Map<String, DeliveryStore.Backlog> backlogs = sources.deliveries().backlogs();
        Set<String> active =
                backlogs.isEmpty() ? Set.of() : sources.receivers().active().keySet();
        backlogs.forEach((receiver, backlog) -> {
            if (!active.contains(receiver)) {
                issues.add(new HealthIssue(
                                "receiver_absent",
                                "Events wait for the " + Receiver.describe(receiver)
                                        + ", which no running instance has.")
                        .with("receiver", receiver)
                        .with("cause", HandlerGroup.isName(receiver) ? "handler" : "webhook"));
            }
            if (backlog.dead() > 0) {
                issues.add(new HealthIssue(
                                "dead_deliveries",
                                "Dead deliveries to " + Receiver.describe(receiver) + ": " + backlog.dead() + ".")
                        .with("receiver", receiver)
                        .with("count", backlog.dead()));
            }
        });
        return issues.stream().map(setup.cures()::addTo).toList();
    }

    private Duration oldestOverdue() {
        return sources.counts()
                .oldestOverdue()
                .map(at -> Duration.between(at, clock.instant()))
                .orElse(Duration.ZERO);
    }

    private List<Status.ReceiverBacklog> backlogs() {
        DeliveryStore store = sources.deliveries();
        Map<String, DeliveryStore.Backlog> backlogs = store.backlogs();
        return sources.receivers().known().stream()
                .map(name -> {
                    DeliveryStore.Backlog backlog = backlogs.getOrDefault(name, DeliveryStore.Backlog.NONE);
                    String error = backlog.retrying() == 0
                            ? null
                            : store.retryingError(name).orElse(null);
                    return new Status.ReceiverBacklog(name, backlog.open(), backlog.retrying(), backlog.dead(), error);
                })
                .toList();
    }
}
