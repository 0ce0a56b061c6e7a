package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row's position in a list or an index, after which a page or a scan goes on. */
record KeysetCursor(long at, String id) {

    private static final Pattern FORM = Pattern.compile("(-?\\d{1,18}) (\\P{Cc}+)");

    /** The reverse of {@link #encode}. */
    static KeysetCursor decode(String cursor) {
        try {
            Matcher parts = FORM.matcher(new String(Base64.getUrlDecoder().decode(cursor), StandardCharsets.UTF_8));
            if (parts.matches()) {
                return new KeysetCursor(Long.parseLong(parts.group(1)), parts.group(2));
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below.
        }
        throw new InvalidValueException("cursor", "must be the next value of an earlier page, or be left out");
    }

    /** An opaque text that is safe in a URL. */
    String encode() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString((at + " " + id).getBytes(StandardCharsets.UTF_8));
    }

    /** The order of this database's index. Rows that are merged in any other would be skipped by the next page. */
    static Comparator<KeysetCursor> order(Dialect dialect) {
        return Comparator.comparingLong(KeysetCursor::at).thenComparing(KeysetCursor::id, dialect.idOrder());
    }
}
