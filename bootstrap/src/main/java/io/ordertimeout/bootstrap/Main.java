package io.ordertimeout.bootstrap;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.bootstrap.command.CopyCommand;
import io.ordertimeout.bootstrap.command.SchemaCommand;
import io.ordertimeout.compare.CompareCommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine.ExitCode;

/** Serves, or runs one of the other commands. */
public final class Main {
    /** Each takes the arguments after its name, and returns the exit status. List a new one in {@code help.txt} too. */
    private static final Map<String, ToIntFunction<List<String>>> COMMANDS = Map.of(
            "compare", CompareCommand::run,
            "copy", arguments -> new CopyCommand().run(arguments),
            "schema", arguments -> new SchemaCommand().run(arguments));

    private Main() {}

    public static void main(String[] args) throws IOException {
        List<String> arguments = List.of(args);
        ToIntFunction<List<String>> command = arguments.isEmpty() ? null : COMMANDS.get(arguments.get(0));
        if (command != null) {
            System.exit(command.applyAsInt(arguments.subList(1, arguments.size())));
        } else if (arguments.contains("--help") || arguments.contains("-h")) {
            printHelp();
        } else if (arguments.contains("--version")) {
            System.out.println("order-timeout " + Main.class.getPackage().getImplementationVersion());
        } else if (arguments.stream().allMatch(argument -> argument.startsWith("--"))) {
            serve(args);
        } else {
            // The argument is not echoed: after a flag with a space in place of =, it may be a secret.
            System.err.println(
                    "Unknown command, or a flag without its =. Write flags as --name=value; --help lists them.");
            System.exit(ExitCode.USAGE);
        }
    }

    private static void serve(String[] args) {
        try {
            SpringApplication.run(ServiceConfiguration.class, args);
        } catch (RuntimeException alreadyReported) {
            System.exit(1);
        }
    }

    private static void printHelp() throws IOException {
        try (InputStream help = requireNonNull(Main.class.getResourceAsStream("/help.txt"))) {
            help.transferTo(System.out);
        }
    }
}
