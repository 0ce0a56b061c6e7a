package io.ordertimeout.bootstrap.command;

import io.ordertimeout.adapter.persistence.standalone.DatabaseCopier;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingInitializationContext;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.env.StandardEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code java -jar order-timeout.jar copy}. */
@Command(
        name = "java -jar order-timeout.jar copy",
        description = "Copies everything, event ids and feed cursors included, to an empty database."
                + " Stop every instance first. The source keeps its data.%n")
public final class CopyCommand extends DatabaseCommand {
    private static final String LOCATION_HELP = "A data folder, jdbc:mysql://host/db or jdbc:postgresql://host/db";
    private static final String USER_HELP = "Unless the URL has it";
    private static final String PASSWORD_HELP = "Asked for, if given without a value";
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

    /**
     * Matches any scheme, not only {@code jdbc:}, so that a mistyped URL does not become a folder with a password in
     * its name.
     */
    private static final Pattern URL = Pattern.compile("\\s*[\\w+.-]{2,}:");

    @Option(names = "--from", paramLabel = "SOURCE", description = LOCATION_HELP)
    String from = "";

    @Option(names = "--from-user", paramLabel = "NAME", description = USER_HELP)
    @Nullable
    String fromUser;

    @Option(
            names = "--from-password",
            paramLabel = "TEXT",
            arity = "0..1",
            interactive = true,
            description = PASSWORD_HELP)
    @Nullable
    String fromPassword;

    @Option(names = "--to", paramLabel = "TARGET", description = LOCATION_HELP)
    String to = "";

    @Option(names = "--to-user", paramLabel = "NAME", description = USER_HELP)
    @Nullable
    String toUser;

    @Option(
            names = "--to-password",
            paramLabel = "TEXT",
            arity = "0..1",
            interactive = true,
            description = PASSWORD_HELP)
    @Nullable
    String toPassword;

    private long nextProgressAt = System.nanoTime();

    @Override
    int execute() {
        DatabaseSettings source = database("--from", from, fromUser, fromPassword);
        DatabaseSettings target = database("--to", to, toUser, toPassword);
        // Opening the folder would make an empty database in it.
        if (source.isEmbedded() && !DatabaseSettings.isDataFolder(Path.of(from))) {
            throw new InvalidValueException("--from", "must be a JDBC URL, or a folder that holds order-timeout.mv.db");
        }
        logOnlyOwnMessages();

        Map<String, Long> counts = DatabaseCopier.copy(source, target, this::showProgress);

        counts.forEach((table, rows) -> System.out.printf(Locale.ROOT, "%,13d %s%n", rows, table));
        System.out.printf(
                Locale.ROOT,
                "Copied %,d rows. Start the instances on the target.%n",
                counts.values().stream().mapToLong(Long::longValue).sum());
        return ExitCode.OK;
    }

    private void showProgress(String table, long rows, long totalRows) {
        if (rows > 0 && (rows == totalRows || System.nanoTime() - nextProgressAt >= 0)) {
            System.err.printf(Locale.ROOT, "Copying %s: %,d of %,d rows%n", table, rows, totalRows);
            nextProgressAt = System.nanoTime() + PROGRESS_INTERVAL.toNanos();
        }
    }

    private static DatabaseSettings database(
            String flag, String location, @Nullable String user, @Nullable String password) {
        try {
            if (URL.matcher(location).lookingAt()) {
                return DatabaseSettings.server(location, user, password);
            }
            if (location.isBlank()) {
                throw new InvalidValueException(flag, "must name a data folder or a JDBC URL");
            }
            if (user != null || password != null) {
                throw new InvalidValueException(flag, "must be a JDBC URL, since it has a user or a password");
            }
            return DatabaseSettings.embedded(Path.of(location));
        } catch (InvalidValueException e) {
            throw e.named(flag);
        } catch (InvalidPathException e) {
            throw new InvalidValueException(flag, "must be a path that this system's locale can spell");
        }
    }

    /** The drivers and the pool log URLs, which may hold a password. */
    private static void logOnlyOwnMessages() {
        System.setProperty("CONSOLE_LOG_PATTERN", "%m%n%nopex");
        LoggingSystem logging = LoggingSystem.get(CopyCommand.class.getClassLoader());
        logging.beforeInitialize();
        logging.initialize(new LoggingInitializationContext(new StandardEnvironment()), null, null);
        logging.setLogLevel(null, LogLevel.OFF);
        logging.setLogLevel("io.ordertimeout", LogLevel.INFO);
    }
}
