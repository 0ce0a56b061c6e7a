package io.ordertimeout.adapter.web.json;

import com.ethlo.time.ITU;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Reads and writes instants in the form of RFC 3339. */
public final class Instants {

    /** Also takes an offset without its colon, as PHP and {@code date} print it. */
    private static final DateTimeFormatter WITH_OFFSET = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Instants() {}

    /** Writes UTC with milliseconds. A page has thousands of these, and ITU is much quicker at it than the JDK. */
    public static String format(Instant instant) {
        return ITU.formatUtcMilli(instant.atOffset(ZoneOffset.UTC));
    }

    /** A space may stand for the T, as it does in what Python and SQL print. */
    public static Instant parse(String field, String text) {
        try {
            return WITH_OFFSET.parse(text.strip().replace(' ', 'T'), Instant::from);
        } catch (DateTimeException e) {
            throw new InvalidValueException(
                    field,
                    "must be a date and time with an offset, such as 2027-01-01T08:15:00Z or 2027-01-01T16:15:00+08:00");
        }
    }
}
