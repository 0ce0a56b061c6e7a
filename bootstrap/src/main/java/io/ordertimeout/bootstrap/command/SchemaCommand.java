package io.ordertimeout.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.adapter.persistence.schema.SchemaScripts;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code java -jar order-timeout.jar schema}. */
@Command(
        name = "java -jar order-timeout.jar schema",
        description = "Prints the SQL that makes the tables and views, for a DBA to run in place of the service."
                + " It connects to nothing.%n")
public final class SchemaCommand extends DatabaseCommand {
    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "Says which database the SQL is for: jdbc:mysql://... or jdbc:postgresql://...")
    String jdbcUrl = "";

    @Override
    int execute() {
        DatabaseSettings database = database();
        System.out.writeBytes(new SchemaScripts(database.dialect(), database.tablePrefix())
                .all()
                .getBytes(UTF_8));
        // A script that a full disk cut short must not pass for a whole one.
        return System.out.checkError() ? fail(ExitCode.SOFTWARE, "The SQL could not be written in full.") : ExitCode.OK;
    }

    private DatabaseSettings database() {
        try {
            return jdbcUrl.startsWith("jdbc:h2:")
                    ? DatabaseSettings.embedded(Path.of("data"))
                    : DatabaseSettings.server(jdbcUrl, null, null);
        } catch (InvalidValueException e) {
            throw e.named("--jdbc-url");
        }
    }
}
