package io.ordertimeout.domain.value;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Durations as people write them, in requests and in settings alike. */
public final class Durations {
    public static final Duration LONGEST = Duration.ofDays(3650);

    private static final List<Unit> UNITS = List.of(
            new Unit("d", 86_400_000),
            new Unit("h", 3_600_000),
            new Unit("m", 60_000),
            new Unit("s", 1_000),
            new Unit("ms", 1));
    private static final Pattern SHORT_FORM = Pattern.compile("(?=.)"
            + UNITS.stream().map(unit -> "(?:(\\d+) ?" + unit.suffix() + " ?)?").collect(Collectors.joining()));

    private record Unit(String suffix, long millis) {}

    private Durations() {}

    /** Reads {@code 1h30m} or {@code PT15M}: above zero, at most {@link #LONGEST}, rounded up to milliseconds. */
    public static Duration parse(String field, String text) {
        return requirePositive(field, parseAllowingZero(field, text));
    }

    /** Checks that a duration is above zero and at most {@link #LONGEST}, and rounds it up to milliseconds. */
    public static Duration requirePositive(String field, Duration duration) {
        if (InvalidValueException.requirePresent(field, duration).isZero()) {
            throw new InvalidValueException(field, "must be above zero");
        }
        return requireInRange(field, duration);
    }

    public static Duration parseAllowingZero(String field, String text) {
        Duration duration;
        try {
            duration = read(text.strip());
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new InvalidValueException(
                    field, "must be a duration with its unit, such as 500ms, 30s, 15m, 1h30m, 3d or PT15M");
        }
        return requireInRange(field, duration);
    }

    /** Allows zero. */
    public static Duration requireInRange(String field, Duration duration) {
        InvalidValueException.requirePresent(field, duration);
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new InvalidValueException(field, "must not be negative or longer than 3650d");
        }
        return duration.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }

    /** Writes the short form, such as {@code 1h30m}. */
    public static String format(Duration duration) {
        StringBuilder text = new StringBuilder();
        long rest = duration.toMillis();
        for (Unit unit : UNITS) {
            if (rest >= unit.millis()) {
                text.append(rest / unit.millis()).append(unit.suffix());
                rest %= unit.millis();
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    private static Duration read(String text) {
        Matcher parts = SHORT_FORM.matcher(text);
        if (!parts.matches()) {
            return Duration.parse(text);
        }
        Duration sum = Duration.ZERO;
        for (int i = 0; i < UNITS.size(); i++) {
            String count = parts.group(i + 1);
            if (count != null) {
                sum = sum.plusMillis(
                        Math.multiplyExact(Long.parseLong(count), UNITS.get(i).millis()));
            }
        }
        return sum;
    }
}
