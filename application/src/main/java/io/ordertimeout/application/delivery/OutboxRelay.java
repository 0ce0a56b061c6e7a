package io.ordertimeout.application.delivery;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.loop.SharedThreads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Gets the outbox's rows to this instance's receivers: those that it has written from memory, and all others by one sweep
 * for all receivers. That finds what is left over, due for a retry, or written by an instance that lacks the receiver.
 */
public final class OutboxRelay implements AutoCloseable {
    private static final Duration SWEEP_EVERY = Duration.ofMillis(500);

    /** Registering again brings a receiver back, should it have been forgotten while this instance was frozen. */
    private static final Duration REGISTER_EVERY = Duration.ofMinutes(1);

    private final Map<String, DeliveryDispatcher> dispatchers = new LinkedHashMap<>();
    private final Outbox outbox;
    private final ReceiverRegistry registry;
    private final Executor afterCommit;
    private final Clock clock;
    private final Loop sweep = new Loop("outbox-sweep", this::sweep);
    private Instant registerAt = Instant.MAX;

    /** @param afterCommit runs its task once the shop's transaction on this thread has committed, or at once if there is none */
    public OutboxRelay(
            List<DeliveryDispatcher> dispatchers,
            Outbox outbox,
            ReceiverRegistry registry,
            Executor afterCommit,
            Clock clock) {
        dispatchers.forEach(
                dispatcher -> this.dispatchers.put(dispatcher.receiver().name(), dispatcher));
        this.outbox = outbox;
        this.registry = registry;
        this.afterCommit = afterCommit;
        this.clock = clock;
    }

    public List<Receiver> receivers() {
        return dispatchers.values().stream().map(DeliveryDispatcher::receiver).toList();
    }

    /** Subscribes the receivers before it returns, so that they get every event from here on. */
    public void start() {
        registry.subscribe(receivers());
        registerAt = clock.instant().plus(REGISTER_EVERY);
        dispatchers.values().forEach(DeliveryDispatcher::start);
        outbox.handOver(
                receivers(),
                name -> dispatcherOf(name).hasRoom(),
                claims -> afterCommit.execute(() -> claims.forEach(this::offer)));
        if (!dispatchers.isEmpty()) {
            sweep.start();
        }
    }

    /** Other instances find a replay at their next sweep. */
    public void replayed(String receiver) {
        Optional.ofNullable(dispatchers.get(receiver)).ifPresent(DeliveryDispatcher::replayed);
    }

    /** Delivers all that is due, and says whether there was any. For tests that step the clock. */
    public boolean drain() {
        boolean any = false;
        for (DeliveryDispatcher dispatcher : dispatchers.values()) {
            any |= dispatcher.drain();
        }
        return any;
    }

    /** Closes all dispatchers at once, since each waits some seconds for its calls. */
    @Override
    public void close() {
        outbox.handOver(List.of(), name -> false, claims -> {});
        sweep.close();
        SharedThreads threads = new SharedThreads("stop");
        CompletableFuture.allOf(dispatchers.values().stream()
                        .map(dispatcher -> CompletableFuture.runAsync(dispatcher::close, threads))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    Duration sweep() {
        List<String> unaware = dispatchers.values().stream()
                .filter(dispatcher -> !dispatcher.knowsOfDueRows())
                .map(dispatcher -> dispatcher.receiver().name())
                .toList();
        Set<String> due = unaware.isEmpty() ? Set.of() : outbox.withDueRows(unaware);
        dispatchers.forEach((name, dispatcher) -> {
            if (due.contains(name) || dispatcher.knowsOfDueRows()) {
                dispatcher.onDueRows();
            }
        });
        if (clock.instant().isAfter(registerAt)) {
            registry.register(receivers());
            registerAt = clock.instant().plus(REGISTER_EVERY);
        }
        return SWEEP_EVERY;
    }

    private void offer(Claim claim) {
        dispatcherOf(claim.row().receiver()).offer(claim);
    }

    private DeliveryDispatcher dispatcherOf(String receiver) {
        return requireNonNull(dispatchers.get(receiver));
    }
}
