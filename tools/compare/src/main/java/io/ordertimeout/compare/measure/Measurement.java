package io.ordertimeout.compare.measure;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of a workload's orders.
 *
 * @param due orders that were not paid in time
 * @param missed still open in the database when the wait ended
 * @param early cancelled before their deadline, the backlog's included
 * @param duplicates second endings: cancelled twice, or both paid and cancelled
 * @param lateness null if none was cancelled
 * @param perSecond cancellations, over the time from the first deadline to the last commit
 * @param firedBy the share of the cancellations that each path noticed
 */
public record Measurement(
        int due,
        int paid,
        int missed,
        int early,
        int duplicates,
        @Nullable Lateness lateness,
        double perSecond,
        Map<String, Double> firedBy) {
    public Measurement plusDuplicates(int more) {
        return new Measurement(due, paid, missed, early, duplicates + more, lateness, perSecond, firedBy);
    }
}
