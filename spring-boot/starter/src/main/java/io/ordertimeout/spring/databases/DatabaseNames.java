package io.ordertimeout.spring.databases;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for the names in {@code OrderDatabases}. */
final class DatabaseNames {

    /** A name goes into SQL comments, Redis keys, URLs and pages. */
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,49}");

    private DatabaseNames() {}

    static boolean isValid(String name) {
        return NAME.matcher(name).matches();
    }

    static void requireValid(String name) {
        if (!isValid(name)) {
            throw new IllegalArgumentException(
                    "A name in OrderDatabases must be up to 50 letters, digits, dots, dashes and underscores, and one is "
                            + printable(name));
        }
    }

    static IllegalArgumentException notDeclared(@Nullable String name) {
        return new IllegalArgumentException("This call belongs on the database " + printable(name)
                + ", which is not among OrderDatabases.names(). Nothing would time out there.");
    }

    private static String printable(@Nullable String name) {
        return String.valueOf(name).replaceAll("\\p{Cc}", "?");
    }
}
