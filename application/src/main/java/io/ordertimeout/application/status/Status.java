package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.order.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator wants to know at a glance.
 *
 * @param store the database's product and version
 * @param issues the reasons for being degraded or down; none when all is well
 * @param oldestOverdue zero when nothing is overdue
 */
public record Status(
        String backend,
        String store,
        Instant now,
        @Nullable Pause pause,
        boolean canCommit,
        List<HealthIssue> issues,
        long pendingOrders,
        long pendingTimers,
        long overdue,
        Duration oldestOverdue,
        List<ReceiverBacklog> receivers) {
    /**
     * What one receiver has not received.
     *
     * @param backlog the deliveries that are neither done nor dead
     * @param retrying those of the backlog that have failed or been replayed
     * @param lastError of a delivery that waits for a retry; null if none does
     */
    public record ReceiverBacklog(
            String name,
            long backlog,
            long retrying,
            long dead,
            @Nullable String lastError) {}
}
