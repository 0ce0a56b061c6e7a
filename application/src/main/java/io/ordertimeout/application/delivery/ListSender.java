package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.endpoint.Call;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Packs claims into calls to their receiver, and turns each call's result into their outcomes. The results wait for the
 * dispatcher's thread, which alone uses this class.
 */
final class ListSender {
    private static final Duration ONE_AT_A_TIME_FOR = Duration.ofMinutes(1);

    /** @param isRepeat whether these events have just failed, in a longer list or in a deadlock */
    private record Ended(List<Claim> list, boolean isRepeat, Optional<CallResult<Acknowledgement>> result) {}

    private final Receiver receiver;
    private final DeliverySender sender;
    private final EndpointExecutor executor;
    private final Outbox outbox;
    private final HeldRows held;
    private final CallSizer sizer;
    private final FailedDeliveryLog log;
    private final Clock clock;
    private final Queue<Ended> ended = new ConcurrentLinkedQueue<>();
    private volatile boolean hasFailure;
    private Instant oneAtATimeUntil = Instant.MIN;

    ListSender(
            Receiver receiver,
            DeliverySender sender,
            EndpointExecutor executor,
            Outbox outbox,
            HeldRows held,
            CallSizer sizer,
            Clock clock) {
        this.receiver = receiver;
        this.sender = sender;
        this.executor = executor;
        this.outbox = outbox;
        this.held = held;
        this.sizer = sizer;
        this.log = new FailedDeliveryLog(receiver, clock);
        this.clock = clock;
    }

    /** Does not wait for the calls. */
    void send(List<Claim> claims, int listSize) {
        // A list runs under one context, such as one tenant.
        Map<Optional<String>, List<Claim>> byContext = new LinkedHashMap<>();
        for (Claim claim : claims) {
            held.hold(claim);
            if (claim.row().hasEndedTheJvm()) {
                fail(
                        claim,
                        new CallResult.Failed<>(
                                "the JVM ended while it was being handled, and again when it was handled alone",
                                Duration.ZERO));
            } else if (claim.row().isSuspect()) {
                submit(List.of(claim), false);
            } else {
                byContext
                        .computeIfAbsent(Optional.ofNullable(claim.event().context()), same -> new ArrayList<>())
                        .add(claim);
            }
        }
        byContext.values().forEach(same -> submitInLists(same, listSize, false));
    }

    /** For any thread. A failure must be saved soon: its row is no longer locked, and its lease may be over. */
    boolean hasFailure() {
        return hasFailure;
    }

    /** Acts on the calls that have ended. */
    void takeResults() {
        hasFailure = false;
        for (Ended next = ended.peek(); next != null; next = ended.peek()) {
            act(next);
            // Only now, so that a result outlives an outage of the database.
            ended.remove();
        }
        executor.setOneAtATime(clock.instant().isBefore(oneAtATimeUntil));
        log.flushIfDue();
    }

    boolean hasLogToFlush() {
        return log.isHoldingBack();
    }

    void flushLog() {
        log.flush();
    }

    private void submitInLists(List<Claim> claims, int listSize, boolean isRepeat) {
        List<Claim> list = new ArrayList<>();
        int events = 0;
        for (Claim next : claims) {
            if (events > 0 && events + next.events().size() > listSize) {
                submit(list, isRepeat);
                list = new ArrayList<>();
                events = 0;
            }
            list.add(next);
            events += next.events().size();
        }
        if (!list.isEmpty()) {
            submit(list, isRepeat);
        }
    }

    private void submit(List<Claim> list, boolean isRepeat) {
        Call<Acknowledgement> call = sender.callFor(list);
        int events = eventsIn(list);
        Supplier<CallResult<Acknowledgement>> timed = () -> {
            Instant began = clock.instant();
            CallResult<Acknowledgement> result = call.work().get();
            sizer.called(events, Duration.between(began, clock.instant()), isReceived(result));
            return result;
        };
        executor.submit(new Call<>(timed, call.abort()), events, result -> {
            ended.add(new Ended(list, isRepeat, result));
            if (result.filter(ListSender::isReceived).isEmpty()) {
                hasFailure = true;
            }
        });
    }

    private void act(Ended call) {
        List<Claim> list = call.list();
        if (call.result().filter(ListSender::isReceived).isPresent()) {
            list.forEach(receiver instanceof Webhook ? held::deleteLater : held::release);
        } else if (!(call.result().orElse(null) instanceof CallResult.Failed<?> failed)) {
            list.forEach(claim -> held.saveLater(claim.row().givenBack(clock.instant())));
        } else if (eventsIn(list) > 1) {
            splitAndRepeat(call, failed);
        } else if (failed.isDeadlock() && !call.isRepeat()) {
            log.deadlocked(list.get(0), failed);
            submit(list, true);
        } else {
            fail(list.get(0), failed);
        }
    }

    /** A list that fails is halved until the bad event stands alone. After a timeout, each halving would cost another. */
    private void splitAndRepeat(Ended call, CallResult.Failed<?> failed) {
        List<Claim> singles = outbox.split(call.list());
        call.list().forEach(held::release);
        singles.forEach(held::hold);
        if (!call.isRepeat()) {
            log.listFailed(call.list().get(0), eventsIn(call.list()), failed);
        }
        int listSize = failed.isTimeout() ? 1 : (singles.size() + 1) / 2;
        if (failed.isTimeout() || failed.isDeadlock()) {
            sizer.shrinkTo(listSize);
        }
        if (failed.isDeadlock()) {
            oneAtATimeUntil = clock.instant().plus(ONE_AT_A_TIME_FOR);
            executor.setOneAtATime(true);
        }
        submitInLists(singles, listSize, true);
    }

    private void fail(Claim claim, CallResult.Failed<?> failure) {
        OutboxRow outcome = RetryDelays.afterFailure(receiver.retryDelays(), claim.row(), failure, clock.instant());
        log.eventFailed(claim.event(), outcome, failure);
        held.saveLater(outcome);
    }

    private static boolean isReceived(CallResult<Acknowledgement> result) {
        return result instanceof CallResult.Answered<Acknowledgement> answered
                && answered.answer() == Acknowledgement.RECEIVED;
    }

    private static int eventsIn(List<Claim> list) {
        return list.stream().mapToInt(claim -> claim.events().size()).sum();
    }
}
