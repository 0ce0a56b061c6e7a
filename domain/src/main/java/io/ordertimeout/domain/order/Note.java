package io.ordertimeout.domain.order;

import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.InvalidValueException;
import org.jspecify.annotations.Nullable;

/** The shop's own words on why it cancelled or refunded an order, or who asked. */
public record Note(String text) {
    public static final int MAX_LENGTH = 200;

    public Note {
        if (text.codePointCount(0, text.length()) > MAX_LENGTH) {
            throw new InvalidValueException("note", "must be at most " + MAX_LENGTH + " characters");
        }
        Ids.requireStorable("note", text);
    }

    /** Null for no text, or only spaces, as a form sends for a field that was left empty. */
    public static @Nullable Note of(@Nullable String text) {
        return text == null || text.isBlank() ? null : new Note(text);
    }
}
