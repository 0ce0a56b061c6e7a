package io.ordertimeout.adapter.web.api.timer;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;

/** How much later a timer should fire. */
@Schema(
        description = "Counted from its present time, so a repeat extends it again.",
        example = "{\"extendBy\": \"1h\"}")
record ExtendTimerRequest(Duration extendBy) implements JsonRequest {}
