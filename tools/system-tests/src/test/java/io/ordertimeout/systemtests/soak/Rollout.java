package io.ordertimeout.systemtests.soak;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a change of settings owes the shop, by the log of faults. The old settings have no payment check, and a webhook
 * that wants only cancellations. The new ones have the check and want every event. An instance has them from its first
 * restart, and they hold for all once the first such instance is ready.
 */
record Rollout(List<Outage> outages) {
    static final String OLD_FILTER = "order.cancelled";

    /** When the first instance with the new settings was ready. */
    long inForceAt() {
        return restarts().mapToLong(Outage::to).min().orElseThrow();
    }

    boolean mustPush(SeenEvent event) {
        return event.type().equals(OLD_FILTER) || event.at() >= inForceAt();
    }

    boolean mustAskBefore(Snapshot timedOut) {
        return timedOut.closedAt() >= inForceAt();
    }

    /** For each instance, the time in which it may not cancel orders: from the first restart of any until its own. */
    List<Outage> timesWithoutCheck() {
        long from = restarts().mapToLong(Outage::from).min().orElseThrow();
        return IntStream.range(0, Deployment.INSTANCES)
                .mapToObj(instance -> new Outage(
                        Fault.INSTANCE_UPDATED,
                        instance,
                        from,
                        restarts()
                                .filter(restart -> restart.instance() == instance)
                                .mapToLong(Outage::to)
                                .min()
                                .orElse(Long.MAX_VALUE)))
                .toList();
    }

    private Stream<Outage> restarts() {
        return outages.stream().filter(outage -> outage.fault().restartsInstance());
    }
}
