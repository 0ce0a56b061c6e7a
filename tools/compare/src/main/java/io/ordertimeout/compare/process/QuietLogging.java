package io.ordertimeout.compare.process;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** Leaves only errors in the log, in the command's JVM and in its children. */
public final class QuietLogging {
    private QuietLogging() {}

    public static void apply() {
        // The faults would fill the terminal with warnings that are expected here.
        LoggingSystem.get(QuietLogging.class.getClassLoader()).setLogLevel(null, LogLevel.ERROR);
        // The PostgreSQL driver logs here, and its warning about a malformed URL quotes the password.
        Logger.getLogger("").setLevel(Level.SEVERE);
    }
}
