package io.ordertimeout.systemtests.soak;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a change of settings owes the shop, by the log of faults. The old settings have no payment check, and a webhook
 * that wants only cancellations. The new ones have the check and want every event. An instance has them from its first
 * restart, and they hold for all once the first such instance is ready.
 *
 * @param checkRequiredAfter until then the old instances had to go on cancelling; it is late in the first restart
 */
record Rollout(List<Outage> outages, long checkRequiredAfter) {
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

    /** For each instance, the time in which it may not cancel orders: from when the check is required until its own restart. */
    List<Outage> timesWithoutCheck() {
        return IntStream.range(0, Deployment.INSTANCES)
                .mapToObj(instance -> new Outage(
                        Fault.INSTANCE_UPDATED,
                        instance,
                        checkRequiredAfter,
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
