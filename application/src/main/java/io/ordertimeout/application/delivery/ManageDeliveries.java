package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** What an operator can do about deliveries. */
@InboundPort
public final class ManageDeliveries {

    private static final Instant EARLIEST_SINCE = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LATEST_SINCE = Instant.parse("9999-12-31T23:59:59Z");

    public enum ForgetResult {
        FORGOTTEN,
        NOT_FOUND,
        IN_USE
    }

    private final DeliveryStore store;
    private final ReceiverRegistry receivers;

    private final Consumer<String> onReplay;

    /** {@code onReplay} wakes this instance's dispatcher for a receiver. Those of other instances find a replay at their next poll. */
    public ManageDeliveries(DeliveryStore store, ReceiverRegistry receivers, Consumer<String> onReplay) {
        this.store = store;
        this.receivers = receivers;

        this.onReplay = onReplay;
    }

    /** Sends one again, whatever its status, unless a handler has done it. */
    public ReplayResult<Delivery> replay(DeliveryId id) {
        return replay(id.receiver(), filter -> store.replay(id));
    }

    /** Sends the dead deliveries of all active receivers again, and says how many there are. */
    public long replayDead() {
        long replayed = 0;
        for (String receiver : receivers.active().keySet()) {
            replayed += store.replayAll(DeliveryStatus.DEAD, receiver);
            onReplay.accept(receiver);
        }
        return replayed;
    }

    /** Makes a receiver's waiting retries due now, and says how many there are. */
    public ReplayResult<Long> replayRetrying(String receiver) {
        return replay(receiver, filter -> Optional.of(store.replayAll(DeliveryStatus.RETRYING, receiver)));
    }

    /** Sends the events from then on that a receiver wants today and never got, and says how many there are. */
    public ReplayResult<Long> replayMissed(String receiver, Instant since) {
        if (since.isBefore(EARLIEST_SINCE) || since.isAfter(LATEST_SINCE)) {
            throw new InvalidValueException("since", "must be in the years 0000 to 9999");
        }
        return replay(receiver, filter -> Optional.of(store.replayMissed(receiver, filter, since)));
    }

    /** Forgets a receiver that no instance has, with its deliveries. */
    public ForgetResult forget(String receiver) {
        if (!receivers.known().contains(receiver)) {
            return ForgetResult.NOT_FOUND;
        }
        return receivers.forget(receiver) ? ForgetResult.FORGOTTEN : ForgetResult.IN_USE;
    }

    /** Gives up a dead delivery for good, and says whether there was one. */
    public boolean discardDead(DeliveryId id) {
        return store.discardDead(id);
    }

    private <T> ReplayResult<T> replay(String receiver, Function<EventFilter, Optional<T>> replay) {
        EventFilter filter = receivers.active().get(receiver);
        if (filter == null) {
            return receivers.known().contains(receiver)
                    ? new ReplayResult.ReceiverAbsent<>()
                    : new ReplayResult.NotFound<>();
        }
        Optional<T> replayed = replay.apply(filter);
        onReplay.accept(receiver);
        return replayed.isPresent() ? new ReplayResult.Replayed<>(replayed.get()) : new ReplayResult.NotFound<>();
    }
}
