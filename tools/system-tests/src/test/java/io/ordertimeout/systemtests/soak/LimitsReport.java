package io.ordertimeout.systemtests.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;

/** What {@code scripts/soak limits} prints. */
final class LimitsReport {
    private LimitsReport() {}

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static void add(Object server, String format, Object... values) throws IOException {
        Files.writeString(
                Path.of("target/soak-limits.md"),
                "- " + server + ": " + String.format(Locale.ROOT, format, values) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }
}
