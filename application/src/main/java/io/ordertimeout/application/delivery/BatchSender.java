package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Packs leased deliveries into calls to their receiver, and turns each call's result into their outcomes. */
record BatchSender(
        Receiver receiver,
        DeliverySender sender,
        EndpointExecutor executor,
        LeasedDeliveries leases,
        FailedDeliveryLog log,
        Runnable afterCall,
        Clock clock) {
    /** Does not wait for the calls. Returns how many deliveries it took, which leaves out those that are under way already. */
    int send(List<Leased> leased) {
        // A batch runs under one context, such as one tenant.
        Map<Optional<String>, List<Leased>> byContext = new LinkedHashMap<>();
        int taken = 0;
        for (Leased next : leased) {
            if (leases.hold(next.delivery())) {
                taken++;
                byContext
                        .computeIfAbsent(Optional.ofNullable(next.event().context()), same -> new ArrayList<>())
                        .add(next);
            }
        }
        byContext.values().forEach(same -> submitInBatches(same, receiver.largestBatch(), false));
        return taken;
    }

    private void submitInBatches(List<Leased> leased, int largestBatch, boolean afterSplit) {
        List<Leased> batch = new ArrayList<>();
        int events = 0;
        for (Leased next : leased) {
            if (events + next.events().size() > largestBatch) {
                submit(batch, afterSplit);
                batch = new ArrayList<>();
                events = 0;
            }
            batch.add(next);
            events += next.events().size();
        }
        if (!batch.isEmpty()) {
            submit(batch, afterSplit);
        }
    }

    private void submit(List<Leased> batch, boolean afterSplit) {
        executor.submit(
                () -> sender.send(batch),
                isOneEvent(batch),
                result -> finishOrSplit(batch, afterSplit, result),
                afterCall);
    }

    /** A batch that fails is halved until the bad event stands alone. After a timeout, each halving would cost another. */
    private void finishOrSplit(List<Leased> batch, boolean afterSplit, Optional<CallResult<Acknowledgement>> result) {
        if (!isOneEvent(batch) && result.orElse(null) instanceof CallResult.Failed<?> failed) {
            if (!afterSplit) {
                log.listFailed(batch, failed);
            }
            List<Leased> singles = leases.split(batch);
            submitInBatches(singles, failed.isTimeout() ? 1 : (singles.size() + 1) / 2, true);
        } else {
            batch.forEach(each -> leases.finish(outcome(each, result)));
        }
    }

    private Delivery outcome(Leased leased, Optional<CallResult<Acknowledgement>> result) {
        if (result.isEmpty()) {
            return leased.delivery().dueAt(clock.instant());
        }
        if (!(result.get() instanceof CallResult.Failed<?> failed)) {
            return leased.delivery().succeeded();
        }
        Delivery outcome = RetryDelays.afterFailure(receiver.retryDelays(), leased.delivery(), failed, clock.instant());
        log.eventFailed(leased.event(), outcome, failed);
        return outcome;
    }

    private static boolean isOneEvent(List<Leased> batch) {
        return batch.size() == 1 && !batch.get(0).delivery().isRange();
    }
}
