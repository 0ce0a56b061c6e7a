package io.ordertimeout.adapter.web.api.operating;

import io.ordertimeout.application.status.ReadStatus;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reports the service's health and backlog. */
@RestController
@Tag(name = "Operating")
class StatusController {
    private final ReadStatus readStatus;

    StatusController(ReadStatus readStatus) {
        this.readStatus = readStatus;
    }

    @GetMapping("/v1/status")
    @Operation(summary = "Read the service's state", description = "Large counts may be some seconds old.")
    StatusJson getStatus() {
        return StatusJson.of(readStatus.status());
    }
}
