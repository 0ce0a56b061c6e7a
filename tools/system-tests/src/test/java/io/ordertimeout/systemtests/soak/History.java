package io.ordertimeout.systemtests.soak;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a run saw.
 *
 * @param checkRequiredAfter in a rollout, the last time at which no payment check was required
 * @param asks what the payment check was asked, and answered
 * @param rows the final orders and timers, by id
 * @param feed the whole feed, read afterwards
 * @param read what the reader got during the run, hopping between instances
 * @param pushed the rightly signed webhook calls, repeats included
 * @param firstSeen for each event's id, when the reader or the receiver first had it
 * @param releases an order's id, for each time that the shop's handler gave its item back
 * @param stockGained by how much that handler raised the stock
 */
record History(
        RunPlan plan,
        List<Call> calls,
        List<Outage> outages,
        List<Pause> pauses,
        long checkRequiredAfter,
        List<PaymentGateway.Ask> asks,
        Map<String, Snapshot> rows,
        List<SeenEvent> feed,
        List<SeenEvent> read,
        List<SeenEvent> pushed,
        Map<String, Long> firstSeen,
        List<String> releases,
        long stockGained) {

    Rollout rollout() {
        return new Rollout(outages, checkRequiredAfter);
    }

    /** The events that the receiver had to get. */
    boolean mustPush(SeenEvent event) {
        return !plan.rollout() || rollout().mustPush(event);
    }

    History mutableCopy() {
        return new History(
                plan,
                new ArrayList<>(calls),
                outages,
                pauses,
                checkRequiredAfter,
                new ArrayList<>(asks),
                new HashMap<>(rows),
                new ArrayList<>(feed),
                new ArrayList<>(read),
                new ArrayList<>(pushed),
                new HashMap<>(firstSeen),
                new ArrayList<>(releases),
                stockGained);
    }
}
