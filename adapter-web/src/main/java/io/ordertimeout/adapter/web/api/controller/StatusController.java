package io.ordertimeout.adapter.web.api.controller;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.status.Status;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reports the service's health and backlog. */
@RestController
@Tag(name = "Operating")
class StatusController {
    /** The service at a glance. */
    @Schema(name = "Status")
    record StatusJson(
            @Schema(allowableValues = {"UP", "DEGRADED", "DOWN"})
            String status,

            @Schema(example = "redis") String backend,

            @Schema(description = "The database's product and version.")
            String store,

            @Schema(description = "By the database's clock.")
            Instant now,

            @JsonUnwrapped PauseJson pause,
            List<Reason> reasons,
            long pending,
            long pendingTimers,
            long overdue,
            long oldestOverdueMs,
            List<WebhookBacklog> webhooks) {}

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

    private final ReadStatus readStatus;

    StatusController(ReadStatus readStatus) {
        this.readStatus = readStatus;
    }

    @GetMapping("/v1/status")
    @Operation(summary = "Read the service's state", description = "Large counts may be some seconds old.")
    StatusJson getStatus() {
        Status status = readStatus.status();
        String health = status.issues().isEmpty() ? "UP" : "DEGRADED";

        return new StatusJson(
                status.canCommit() ? health : "DOWN",
                status.backend(),
                status.store(),
                status.now(),
                PauseJson.of(status.pause()),
                status.issues().stream()
                        .map(issue -> new Reason(issue.code(), issue.message(), issue.cure(), issue.arguments()))
                        .toList(),
                status.pendingOrders(),
                status.pendingTimers(),
                status.overdue(),
                status.oldestOverdue().toMillis(),
                status.receivers().stream()
                        .map(to ->
                                new WebhookBacklog(to.name(), to.backlog(), to.retrying(), to.dead(), to.lastError()))
                        .toList());
    }
}
