package io.ordertimeout.adapter.web.api.operating;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long to pause. */
@Schema(description = "Without a duration the pause lasts until it is resumed.", example = "{\"duration\": \"10m\"}")
record PauseRequest(
        @Nullable Duration duration,
        @Schema(description = Schemas.GRACE) @Nullable Duration grace,

        @Schema(description = "Refuses the call if it would shorten a pause that is in force.") @Nullable
        Boolean keepLonger)
        implements JsonRequest {}
