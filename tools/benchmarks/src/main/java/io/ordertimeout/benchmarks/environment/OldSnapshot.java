package io.ordertimeout.benchmarks.environment;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A session that keeps one snapshot open, as a dump or a long report does, so that PostgreSQL can remove no dead row. */
public final class OldSnapshot implements AutoCloseable {
    private final SingleConnectionDataSource session;
    private final String snapshot;

    public OldSnapshot(TrialStorage storage) {
        session =
                new SingleConnectionDataSource(storage.directUrl(), DatabaseServer.USER, DatabaseServer.PASSWORD, true);
        new JdbcTemplate(session).execute("BEGIN ISOLATION LEVEL REPEATABLE READ");
        snapshot = current();
    }

    /** Fails if the snapshot has not lasted until now. */
    @Override
    public void close() {
        try {
            if (!current().equals(snapshot)) {
                throw new IllegalStateException("The old snapshot was not kept");
            }
        } finally {
            session.destroy();
        }
    }

    private String current() {
        return requireNonNull(
                new JdbcTemplate(session).queryForObject("SELECT pg_current_snapshot()::text", String.class));
    }
}
