package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.domain.order.Note;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The body of a call that cancels or refunds an order. It may be left out. */
@Schema(example = "{\"note\": \"out of stock\"}")
record NoteRequest(
        @Schema(description = "Why, or who asked.", maxLength = Note.MAX_LENGTH) @Nullable
        String note) implements JsonRequest {
    @Nullable
    Note toNote() {
        return Note.of(note);
    }
}
