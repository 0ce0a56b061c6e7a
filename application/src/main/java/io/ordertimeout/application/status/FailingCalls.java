package io.ordertimeout.application.status;

import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.value.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reports each receiver, and the payment check, once every call that this instance makes to it has failed for a minute. */
public final class FailingCalls implements CallListener, HealthCheck {
    private static final Duration TOO_LONG = Duration.ofMinutes(1);

    /** The failures since an endpoint's last success. */
    private record Streak(CallTarget endpoint, Instant first, Instant last, String lastError) {
        Streak and(Streak later) {
            return new Streak(endpoint, first, later.last, later.lastError);
        }
    }

    private final Map<CallTarget, Streak> streaks = new ConcurrentHashMap<>();
    private final Set<Endpoint> webhooks;
    private final DeliveryStore deliveries;
    private final AlarmSource alarms;
    private final Clock clock;

    /** A target that is neither one of the webhooks nor a handler is the payment check. */
    public FailingCalls(Set<Endpoint> webhooks, DeliveryStore deliveries, AlarmSource alarms, Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.alarms = alarms;
        this.clock = clock;
    }

    @Override
    public void called(CallTarget endpoint, CallResult<?> result) {
        if (result instanceof CallResult.Failed<?> failed) {
            Instant now = clock.instant();
            streaks.merge(endpoint, new Streak(endpoint, now, now, failed.error()), Streak::and);
        } else {
            streaks.remove(endpoint);
        }
    }

    @Override
    public List<HealthIssue> issues() {
        Instant now = clock.instant();
        return streaks.values().stream()
                .filter(streak -> isTooLong(streak.first(), now) && goesOn(streak, now))
                .sorted(Comparator.comparing(streak -> streak.endpoint().name()))
                .map(streak -> issueOf(streak, now)
                        .with("seconds", Duration.between(streak.first(), now).toSeconds())
                        .with("error", streak.lastError()))
                .toList();
    }

    /**
     * A streak may never see its success: another instance made it, or the order was paid meanwhile. So it counts only
     * while calls keep failing, or something waits for the next one.
     */
    private boolean goesOn(Streak streak, Instant now) {
        if (isTooLong(streak.first(), streak.last()) && !isTooLong(streak.last(), now)) {
            return true;
        }
        return isReceiver(streak.endpoint())
                ? deliveries
                                .backlogs()
                                .getOrDefault(streak.endpoint().name(), DeliveryStore.Backlog.NONE)
                                .retrying()
                        > 0
                : !alarms.soonest(Set.copyOf(AlarmKind.paymentChecks())).isEmpty();
    }

    private HealthIssue issueOf(Streak streak, Instant now) {
        String name = streak.endpoint().name();
        String failure = " has failed for "
                + Durations.format(Duration.between(streak.first(), now).truncatedTo(ChronoUnit.SECONDS))
                + ". The last error: " + streak.lastError() + ".";
        return isReceiver(streak.endpoint())
                ? new HealthIssue("receiver_failing", "Every call to " + Receiver.describe(name) + failure)
                        .with("receiver", name)
                : new HealthIssue("payment_check_failing", "Every call to the payment check" + failure);
    }

    private boolean isReceiver(CallTarget target) {
        return target instanceof Endpoint endpoint ? webhooks.contains(endpoint) : HandlerGroup.isName(target.name());
    }

    private static boolean isTooLong(Instant from, Instant to) {
        return Duration.between(from, to).compareTo(TOO_LONG) >= 0;
    }
}
