package io.ordertimeout.adapter.persistence.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.util.FileCopyUtils;

/**
 * The SQL that makes the tables and views in one kind of database. The scripts lie beside this class. In them, {@code
 * ${t}} is the prefix of every table, and {@code ${utc(column)}} shows epoch milliseconds as a timestamp. {@code ${as(type)}} fixes the type of a view's column.
 */
public final class SchemaScripts {

    /** The format that this build reads and writes. */
    static final int FORMAT = 3;

    private static final Pattern UTC = Pattern.compile("\\$\\{utc\\(([\\w.]+)\\)}");

    private static final Pattern AS = Pattern.compile("\\$\\{as\\((.+?)\\)}");

    private final Dialect dialect;
    private final String tablePrefix;

    public SchemaScripts(Dialect dialect, String tablePrefix) {
        this.dialect = dialect;
        this.tablePrefix = tablePrefix;
    }

    /** All that a DBA must run in an empty schema. */
    public String all() {
        return String.join("\n", tables(), format(), views());
    }

    String tables() {
        return load(dialect.scheme() + ".sql");
    }

    String format() {
        return load("format.sql");
    }

    String views() {
        return load("views.sql");
    }

    String historyTable() {
        return dialect.quote(tablePrefix + "schema_history");
    }

    /** The place of the order {@code o} in its batch {@code b}: the three digits after its id in the batch's list. */
    private String seqOfEnding() {
        String list = dialect.forSearching("b.subjects");
        String line =
                dialect.forSearching("CONCAT(" + dialect.character('\n') + ", o.id, " + dialect.character('\t') + ")");
        return "CAST(SUBSTRING(%s, %s + CHAR_LENGTH(%s), 3) AS %s)"
                .formatted(list, dialect.position(line, list), line, dialect.integerCastType());
    }

    private String load(String name) {
        try {
            String script = FileCopyUtils.copyToString(
                    new EncodedResource(new ClassPathResource(name, SchemaScripts.class), UTF_8).getReader());
            return UTC.matcher(AS.matcher(script).replaceAll(type -> dialect.viewColumnType(type.group(1))))
                    .replaceAll(column -> dialect.utcTimestamp(column.group(1)))
                    .replace("${seq}", seqOfEnding())
                    .replace("${slash}", dialect.position("'/'", "id"))
                    .replace("${format_column}", dialect.formatColumn())
                    .replace("${t}", tablePrefix)
                    .replace("${history}", historyTable())
                    .replace("${format}", Integer.toString(FORMAT))
                    .replace("${key}", dialect.quote("key"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
