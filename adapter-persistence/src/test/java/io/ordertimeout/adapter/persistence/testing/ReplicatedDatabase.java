package io.ordertimeout.adapter.persistence.testing;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.time.Duration;

/** A primary and its replica, with one schema for {@link DatabaseAdmin#USER}. For one thread at a time. */
public final class ReplicatedDatabase implements AutoCloseable {
    private final Replication replication;
    private final ServerClock first;
    private final ServerClock second;
    private final String schema;
    private ServerClock primary;

    public ReplicatedDatabase(DatabaseProduct product) {
        replication = Replication.of(product);
        first = new ServerClock(product.create());
        second = new ServerClock(product.create());
        replication.start(first.server(), second.server());
        primary = first;
        schema = DatabaseAdmin.withNewSchema(primary()).schema();
    }

    /** The server that takes writes now. */
    public DatabaseServer primary() {
        return primary.server();
    }

    public String schema() {
        return schema;
    }

    /** How {@link DatabaseAdmin#USER} connects to the server that takes writes now. */
    public DatabaseSettings userSettings() {
        return new DatabaseAdmin(primary(), schema).userSettings();
    }

    public void setReadOnly(boolean readOnly) {
        new DatabaseAdmin(primary(), schema).setReadOnly(readOnly);
    }

    public void setClockAhead(Duration lead) {
        primary.setAhead(lead);
    }

    /** Loses no commit, and can be done once. The old primary goes on answering, read-only and ever more out of date. */
    public void switchToReplica() {
        setReadOnly(true);
        replication.promote(first.server(), second.server());
        primary = second;
    }

    @Override
    public void close() {
        first.server().close();
        second.server().close();
    }
}
