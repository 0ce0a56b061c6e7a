package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** From when on to replay. */
@Schema(
        description = "Without since, only the waiting retries are made due.",
        example = "{\"since\": \"2027-01-01T08:00:00Z\"}")
record ReplayRequest(
        @Schema(format = Schemas.DATE_TIME) @Nullable String since) implements JsonRequest {}
