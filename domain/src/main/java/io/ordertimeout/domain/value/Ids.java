package io.ordertimeout.domain.value;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for the names that a shop chooses. */
public final class Ids {
    public static final int MAX_LENGTH = 128;
    public static final String KIND_PATTERN = "[A-Za-z0-9_.:*#|-]{1,64}";

    private static final int LONGEST_CONTEXT = 1_000;
    private static final Pattern KIND = Pattern.compile(KIND_PATTERN);

    private Ids() {}

    /** Checks an order id or a timer key. It is never trimmed or normalised: two that differ at all are two ids. */
    public static String id(String field, String value) {
        reference(field, value);
        for (int i = 0; i < value.length(); i++) {
            if (Character.isISOControl(value.charAt(i))) {
                throw new InvalidValueException(
                        field, "must not hold a control character, such as a tab or line break");
            }
        }
        // Nobody sees such a space, and MySQL ignores a trailing one when it compares.
        if (Character.isSpaceChar(value.charAt(0)) || Character.isSpaceChar(value.charAt(value.length() - 1))) {
            throw new InvalidValueException(field, "must not begin or end with a space");
        }
        return requireNotOnlyDots(field, value);
    }

    /** Checks a timer's kind, which settings and filters list. */
    public static String kind(String field, String value) {
        if (!KIND.matcher(InvalidValueException.requirePresent(field, value)).matches()) {
            throw new InvalidValueException(field, "must be 1 to 64 of A-Z a-z 0-9 - _ . : * # |");
        }
        return requireNotOnlyDots(field, value);
    }

    /** Checks a customer id or a payment id, which other systems make and which may be any text. */
    public static String reference(String field, String value) {
        InvalidValueException.requirePresent(field, value);
        if (value.isEmpty() || value.codePointCount(0, value.length()) > MAX_LENGTH) {
            throw new InvalidValueException(field, "must be 1 to " + MAX_LENGTH + " characters");
        }
        return requireStorable(field, value);
    }

    /** Checks what a caller saves with an order or a timer, such as a tenant or a trace id. */
    public static void context(@Nullable String value) {
        if (value != null && requireStorable("context", value).length() > LONGEST_CONTEXT) {
            throw new InvalidValueException("context", "must be at most " + LONGEST_CONTEXT + " characters");
        }
    }

    /** In a URL, dots are a step in the path, however they are encoded. */
    private static String requireNotOnlyDots(String field, String value) {
        if (value.charAt(0) == '.' && value.chars().allMatch(c -> c == '.')) {
            throw new InvalidValueException(field, "must not be dots alone");
        }
        return value;
    }

    /** Refuses what some database cannot hold, so that all of them behave alike. PostgreSQL has no NUL in text. */
    public static String requireStorable(String field, String value) {
        for (int i = 0; i < value.length(); ) {
            int point = value.codePointAt(i);
            if (point == 0) {
                throw new InvalidValueException(field, "must not hold the NUL character (U+0000)");
            }
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new InvalidValueException(field, "holds half of a surrogate pair; send whole characters");
            }
            i += Character.charCount(point);
        }
        return value;
    }
}
