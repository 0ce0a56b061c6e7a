package io.ordertimeout.adapter.web.api.operating;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.status.Status;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The service at a glance. */
@Schema(name = "Status")
record StatusJson(
        @Schema(allowableValues = {"UP", "DEGRADED", "DOWN"})
        String status,

        @Schema(example = "redis") String backend,

        @Schema(description = "The database's product and version.")
        String store,

        @Schema(description = "By the database's clock.", format = Schemas.DATE_TIME)
        String now,

        @JsonUnwrapped PauseJson pause,
        List<Reason> reasons,
        long pending,
        long pendingTimers,
        long overdue,
        long oldestOverdueMs,
        List<WebhookBacklog> webhooks) {

    @Schema(description = "Why the status is DEGRADED or DOWN.")
    record Reason(
            String code,
            String message,
            String cure,

            @Schema(description = "The names and figures in the message.")
            Map<String, String> arguments) {}

    record WebhookBacklog(
            String name,
            long backlog,

            @Schema(description = "Those of the backlog that have failed or been replayed.")
            long retrying,

            long dead,

            @Schema(description = "Of a delivery that waits for a retry.") @Nullable
            String lastError) {}

    static StatusJson of(Status status) {
        return new StatusJson(
                healthOf(status),
                status.backend(),
                status.store(),
                Instants.format(status.now()),
                PauseJson.of(status.pause()),
                status.issues().stream()
                        .map(issue -> new Reason(issue.code(), issue.message(), issue.cure(), issue.arguments()))
                        .toList(),
                status.pendingOrders(),
                status.pendingTimers(),
                status.overdue(),
                status.oldestOverdue().toMillis(),
                status.receivers().stream()
                        .map(webhook -> new WebhookBacklog(
                                webhook.name(),
                                webhook.backlog(),
                                webhook.retrying(),
                                webhook.dead(),
                                webhook.lastError()))
                        .toList());
    }

    private static String healthOf(Status status) {
        if (!status.canCommit()) {
            return "DOWN";
        }
        return status.issues().isEmpty() ? "UP" : "DEGRADED";
    }
}
