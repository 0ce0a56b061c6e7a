package io.ordertimeout.adapter.persistence.database;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;

/** How the engine reaches one database: through a shop's pool, or through the jar's own. Its {@code toString} names the place, with no secret. */
public interface DatabaseAccess extends AutoCloseable {
    String TABLE_PREFIX = "order_timeout_";

    /**
     * What the engine must know of the pool.
     *
     * @param isExhausted whether the shop has every connection in use. It answers from memory
     */
    record Pool(Kind kind, int size, Duration longestWait, BooleanSupplier isExhausted) {
        public enum Kind {
            SHARED,
            OWN,
            /** The jar's own, on an H2 file where transactions take turns. */
            EMBEDDED
        }
    }

    /** A shop's database, whose pool stays the shop's to set up and close. */
    static DatabaseAccess shared(DataSource dataSource, String tablePrefix) {
        return new SharedDatabase(dataSource, tablePrefix, "the application's DataSource", 1);
    }

    /** One of a shop's several databases. {@code sharers} is the number of those that share the pool. */
    static DatabaseAccess oneOfSeveral(DataSource dataSource, String name, int sharers) {
        return new SharedDatabase(dataSource, TABLE_PREFIX, "the application's database " + name, sharers);
    }

    DataSource dataSource();

    /** For migrating and copying, whose statements may take long. */
    DataSource maintenanceDataSource();

    /** Starts the name of every table and view. */
    String tablePrefix();

    /** Call it once a connection has been opened, since some pools know their size only then. */
    Pool pool();

    /** Says why the database cannot be opened, and ends with the cure. */
    String explain(Exception failure);

    @Override
    void close();
}
