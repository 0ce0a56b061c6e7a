package io.ordertimeout.adapter.persistence;

import io.ordertimeout.adapter.persistence.database.ConnectionBudget;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.database.DatabaseClock;
import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.adapter.persistence.instance.InstanceRole;
import io.ordertimeout.adapter.persistence.instance.PrivilegeCheck;
import io.ordertimeout.adapter.persistence.instance.RunningInstances;
import io.ordertimeout.adapter.persistence.instance.StalledSessionCleaner;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.adapter.persistence.store.StorePorts;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.StoreHealth;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An open database whose tables are ready, as the ports that it offers. Nothing runs in the background until {@link #start}. */
public final class SqlStores extends StorePorts implements AutoCloseable {
    private final Database database;
    private final SchemaMigrator.Outcome schema;
    private final DatabaseClock databaseClock;
    private final Clock clock;
    private final Heartbeat heartbeat;
    private final StalledSessionCleaner stalledSessions;

    private SqlStores(
            Database database,
            SchemaMigrator.Outcome schema,
            DatabaseClock databaseClock,
            Heartbeat heartbeat,
            Optional<Clock> testClock) {
        super(database, heartbeat, testClock.orElse(databaseClock), testClock.isPresent());
        this.database = database;
        this.schema = schema;
        this.databaseClock = databaseClock;
        this.clock = testClock.orElse(databaseClock);
        this.heartbeat = heartbeat;
        this.stalledSessions = new StalledSessionCleaner(database);
    }

    /** Connects, and makes or upgrades the tables. Throws {@code CannotOpenDatabaseException} if it cannot. */
    public static SqlStores open(DatabaseAccess access) {
        return open(access, SchemaMode.MIGRATE, Optional.empty());
    }

    /** The same, where the tables may only be checked, and deadlines may go by a test's clock. */
    public static SqlStores open(DatabaseAccess access, SchemaMode mode, Optional<Clock> testClock) {
        Database database = Database.open(access);
        try {
            SchemaMigrator.Outcome schema = SchemaMigrator.prepare(database, mode);
            new PrivilegeCheck(database).require();
            DatabaseClock clock = new DatabaseClock(database, new RunningInstances(database)::lastHeartbeat);
            return new SqlStores(database, schema, clock, new Heartbeat(database, clock), testClock);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /**
     * Shows this instance to the others as a worker, and watches the database's health and clock, until {@link #stop}.
     *
     * @param onChange runs when an outage begins or ends
     */
    public void start(InstanceRole role, Runnable onChange) {
        databaseClock.start();
        heartbeat.start(role, onChange);
        stalledSessions.start();
    }

    public void stop() {
        stalledSessions.close();
        heartbeat.stop();
        databaseClock.stop();
    }

    public String instanceId() {
        return heartbeat.instanceId();
    }

    public Set<String> otherUnnamedApplications(String mainClass) {
        return heartbeat.otherUnnamedApplications(mainClass);
    }

    public RunningInstances runningInstances() {
        return new RunningInstances(database);
    }

    public ConnectionBudget connectionBudget() {
        return database.budget();
    }

    /** Such as {@code MariaDB 10.11.6}. */
    public String product() {
        return database.product();
    }

    /** What the opening did to the tables. */
    public SchemaMigrator.Outcome schema() {
        return schema;
    }

    /** The time that deadlines go by: the database's, unless a test moves it. */
    public Clock clock() {
        return clock;
    }

    /** Reports a jump of the database's clock, and events that cannot be read. */
    public HealthCheck healthCheck() {
        return () -> Stream.concat(databaseClock.issues().stream(), unreadableEvents().issues().stream())
                .toList();
    }

    public StoreHealth health() {
        return database.outages();
    }

    /** Lets go of the database without a last statement, for when {@link #stop} is done or hangs. */
    public void disconnect() {
        database.close();
    }

    /** A second call does nothing. */
    @Override
    public void close() {
        stop();
        disconnect();
    }
}
