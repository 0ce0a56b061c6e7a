package io.ordertimeout.spring.calls;

import static io.ordertimeout.domain.value.InvalidValueException.requirePresent;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ManageDeliveries.ForgetResult;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.value.Page;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.support.ApiValues;
import java.time.Instant;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Supplier;

/** The operations of one engine. */
public record EngineOperations(ReadStatus status, ReadDeliveries history, ManageDeliveries deliveries)
        implements OrderTimeoutOperations {
    private static final Set<DeliveryStatus> FAILED = Set.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD);
    private static final String NO_DELIVERY =
            "No delivery that can be replayed has this id. Take one from failed(limit).";
    public static final String NO_RECEIVER = "No receiver has this name. A group's is such as shop:order.paid@mail.";

    @Override
    public List<Issue> issues() {
        return outsideTransaction(status::issues).stream()
                .map(EngineOperations::toIssue)
                .toList();
    }

    @Override
    public List<FailedDelivery> failed(int limit) {
        return outsideTransaction(() -> history.list(FAILED, null, Page.requireSize(limit))).items().stream()
                .map(EngineOperations::toFailedDelivery)
                .toList();
    }

    @Override
    public boolean replay(String id) {
        DeliveryId parsed =
                DeliveryId.parse(requirePresent("id", id)).orElseThrow(() -> new NoSuchElementException(NO_DELIVERY));
        return replayed(() -> deliveries.replay(parsed), NO_DELIVERY).status() != DeliveryStatus.DELIVERED;
    }

    @Override
    public long replayDead() {
        return outsideTransaction(deliveries::replayDead);
    }

    @Override
    public long replaySince(String receiver, Instant since) {
        return replayed(
                () -> deliveries.replayMissed(requirePresent("receiver", receiver), requirePresent("since", since)),
                NO_RECEIVER);
    }

    @Override
    public void discard(String id) {
        if (!outsideTransaction(() -> DeliveryId.parse(requirePresent("id", id))
                .map(deliveries::discardDead)
                .orElse(false))) {
            throw new NoSuchElementException("No dead delivery has this id. Take one from failed(limit).");
        }
    }

    @Override
    public void forget(String receiver) {
        ForgetResult result = outsideTransaction(() -> deliveries.forget(requirePresent("receiver", receiver)));
        if (result != ForgetResult.FORGOTTEN) {
            throw result == ForgetResult.IN_USE
                    ? new IllegalStateException("A running instance has this receiver. Remove it there first.")
                    : new NoSuchElementException(NO_RECEIVER);
        }
    }

    public static Issue toIssue(HealthIssue issue) {
        return new Issue(issue.code(), issue.message(), issue.cure(), issue.arguments());
    }

    private static FailedDelivery toFailedDelivery(ReadDeliveries.DeliveryOfEvent found) {
        Delivery delivery = found.delivery();
        return new FailedDelivery(
                delivery.id().text(),
                delivery.id().receiver(),
                delivery.eventId(),
                delivery.status() == DeliveryStatus.DEAD,
                delivery.attempts(),
                delivery.lastError(),
                delivery.nextAttemptAt(),
                found.event() instanceof Event.OfOrder event ? ApiValues.of(event) : null,
                found.event() instanceof Event.OfTimer event ? ApiValues.of(event) : null);
    }

    private static <T> T replayed(Supplier<ReplayResult<T>> replay, String notFound) {
        ReplayResult<T> result = outsideTransaction(replay);
        if (result instanceof ReplayResult.Replayed<T> replayed) {
            return replayed.value();
        }
        throw result instanceof ReplayResult.NotFound
                ? new NoSuchElementException(notFound)
                : new IllegalStateException(
                        "No running instance has the receiver, so nothing would be sent. Start one.");
    }

    /**
     * On a thread that has none of the caller's connections. Even {@code failed} writes: it gives new events their positions in the feed, under a lock. In the caller's transaction
     * it would hold that lock until the commit, go by an old snapshot, or fail as read-only.
     */
    private static <T> T outsideTransaction(Supplier<T> work) {
        return Outages.call(() -> new SharedThreads("operations").call(work));
    }
}
