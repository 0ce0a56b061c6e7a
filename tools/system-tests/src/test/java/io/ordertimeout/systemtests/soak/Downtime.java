package io.ordertimeout.systemtests.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Works out from the fault log when there was no database, no instance that could do the work, or a pause. */
final class Downtime {
    /** Silenced connections stay dead after the fault, and an instance learns so from its socket timeout. */
    private static final long SOCKET_TIMEOUT_MILLIS = 7_000;

    /** After a switch to the replica, every connection follows within this time. */
    private static final long FOLLOW_MILLIS = 5_000;

    record Span(long from, long to) {}

    private Downtime() {}

    /** In order, and apart from each other. */
    static List<Span> of(List<Outage> outages, List<Pause> pauses) {
        long[] edges = LongStream.concat(
                        outages.stream().flatMapToLong(outage -> LongStream.of(outage.from(), end(outage))),
                        pauses.stream().flatMapToLong(pause -> LongStream.of(pause.pauseSentAt(), pause.resumedAt())))
                .sorted()
                .distinct()
                .toArray();
        List<Span> spans = new ArrayList<>();
        for (int i = 0; i < edges.length; i++) {
            long from = edges[i];
            while (isDown(outages, edges[i]) || isPaused(pauses, edges[i])) {
                i++;
            }
            if (edges[i] > from) {
                spans.add(new Span(from, edges[i]));
            }
        }
        return spans;
    }

    private static boolean isPaused(List<Pause> pauses, long at) {
        return pauses.stream().anyMatch(pause -> pause.pauseSentAt() <= at && at < pause.resumedAt());
    }

    private static boolean isDown(List<Outage> outages, long at) {
        List<Outage> current = outages.stream()
                .filter(outage -> outage.from() <= at && at < end(outage))
                .toList();
        long unavailableInstances = current.stream()
                .filter(outage -> outage.fault().target == Fault.Target.INSTANCE)
                .map(Outage::instance)
                .distinct()
                .count();
        return unavailableInstances == Deployment.INSTANCES
                || current.stream().anyMatch(outage -> outage.fault().stopsWrites());
    }

    private static long end(Outage outage) {
        return switch (outage.fault()) {
            case INSTANCE_SILENCED -> outage.to() + SOCKET_TIMEOUT_MILLIS;
            case DATABASE_SWITCHED -> outage.to() + FOLLOW_MILLIS;
            default -> outage.to();
        };
    }
}
