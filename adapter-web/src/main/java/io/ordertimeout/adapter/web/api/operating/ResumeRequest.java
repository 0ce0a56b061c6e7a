package io.ordertimeout.adapter.web.api.operating;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to end a pause. */
@Schema(description = "Without a grace, the one given with the pause holds.", example = "{\"grace\": \"10m\"}")
record ResumeRequest(
        @Schema(description = Schemas.GRACE) @Nullable Duration grace) implements JsonRequest {}
