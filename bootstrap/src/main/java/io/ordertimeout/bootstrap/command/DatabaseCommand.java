package io.ordertimeout.bootstrap.command;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.standalone.CannotCopyException;
import io.ordertimeout.compare.FlagErrors;
import io.ordertimeout.domain.value.InvalidValueException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Reads a command's flags, and turns each failure that was foreseen into a plain message and an exit status. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = "%nExit status: 0, or 1 if it was refused or failed, or 2 if a flag is wrong.")
public abstract class DatabaseCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this")
    boolean help;

    DatabaseCommand() {}

    /** Takes the arguments after the command's name, and returns the exit status. */
    public final int run(List<String> arguments) {
        CommandLine line = new CommandLine(this).setExpandAtFiles(false);
        try {
            line.parseArgs(arguments.toArray(String[]::new));
            if (help) {
                line.usage(System.out);
                return ExitCode.OK;
            }
            return execute();
        } catch (ParameterException e) {
            return fail(ExitCode.USAGE, FlagErrors.explain(e));
        } catch (InvalidValueException e) {
            return fail(ExitCode.USAGE, e.getMessage() + ". --help lists the flags.");
        } catch (CannotCopyException | CannotOpenDatabaseException e) {
            return fail(ExitCode.SOFTWARE, withoutSettingNames(String.valueOf(e.getMessage())));
        }
    }

    abstract int execute();

    static int fail(int status, String message) {
        System.err.println(message);
        return status;
    }

    /**
     * The messages are worded for the service, and name settings that a command does not read. This depends on their
     * wording in {@code StandaloneDatabase} and {@code H2DriverSettings}.
     */
    private static String withoutSettingNames(String message) {
        return message.replaceFirst(", or give this instance another .*", ", and try again.")
                .replace("spring.datasource.url, .username and .password", "the URL, the user and the password")
                .replace("spring.datasource.url", "the given URL")
                .replace("order-timeout.data-dir", "it");
    }
}
