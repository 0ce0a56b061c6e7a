package io.ordertimeout.benchmarks.environment;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/** Counts the statements that the database server receives, with those that begin and end transactions. */
public final class StatementCounter {
    private static final Pattern LOGGED_STATEMENT = Pattern.compile("LOG:  (statement:|execute )");

    private final TrialStorage storage;
    private long ownStatements;

    /** Make it before the connections that it is to count are opened. */
    public StatementCounter(TrialStorage storage) {
        this.storage = storage;
        if (storage.isPostgreSql()) {
            // PostgreSQL's own statistics count only transactions.
            String name = storage.sql().queryForObject("SELECT current_database()", String.class);
            storage.sql().execute("ALTER DATABASE " + name + " SET log_statement = 'all'");
        }
    }

    /** Only the difference between two counts has a meaning. */
    public long count() {
        if (storage.isPostgreSql()) {
            return LOGGED_STATEMENT.matcher(storage.serverLog()).results().count();
        }
        ownStatements++;
        long questions = requireNonNull(
                storage.sql().queryForObject("SHOW GLOBAL STATUS LIKE 'Questions'", (row, n) -> row.getLong(2)));
        return questions - ownStatements;
    }

    public String source() {
        return storage.isPostgreSql() ? "logged by `log_statement=all`" : "counted by `Questions`";
    }
}
