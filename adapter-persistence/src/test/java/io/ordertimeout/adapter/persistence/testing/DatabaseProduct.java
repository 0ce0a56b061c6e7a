package io.ordertimeout.adapter.persistence.testing;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The database servers that tests can run on. */
public enum DatabaseProduct {
    MARIADB,
    MYSQL,
    POSTGRESQL;

    /** Names {@link #underTest()} for a {@code @MethodSource}. */
    public static final String UNDER_TEST = "io.ordertimeout.adapter.persistence.testing.DatabaseProduct#underTest";

    /** Names {@link #underSlowTest()} for a {@code @MethodSource}. */
    public static final String UNDER_SLOW_TEST =
            "io.ordertimeout.adapter.persistence.testing.DatabaseProduct#underSlowTest";

    private static final Map<DatabaseProduct, DatabaseServer> SHARED = new ConcurrentHashMap<>();

    /** Those that the system property {@code test.databases} lists, with commas between them. */
    public static List<DatabaseProduct> underTest() {
        return underTestOr(MARIADB, POSTGRESQL);
    }

    /** The same, but by default MariaDB alone. {@code scripts/test all} names all three. */
    public static List<DatabaseProduct> underSlowTest() {
        return underTestOr(MARIADB);
    }

    /** The same, with a default of the caller's. The list may name H2, which needs no server. */
    public static List<DatabaseProduct> underTestOr(DatabaseProduct... byDefault) {
        String listed = System.getProperty("test.databases");
        return listed == null
                ? List.of(byDefault)
                : Arrays.stream(listed.split(",", -1))
                        .filter(name -> !name.strip().equalsIgnoreCase("h2"))
                        .map(DatabaseProduct::named)
                        .toList();
    }

    /** One server for all the tests of this JVM that do not harm it. Each takes a new schema. */
    public DatabaseServer shared() {
        return SHARED.computeIfAbsent(this, DatabaseProduct::start);
    }

    /** A server of the caller's own. */
    public DatabaseServer start() {
        DatabaseServer server = create();
        server.initializeAndStart();
        return server;
    }

    /** Not started yet. */
    DatabaseServer create() {
        return switch (this) {
            case MARIADB -> new MariaDbServer();
            case MYSQL -> MySqlServer.create();
            case POSTGRESQL -> PostgreSqlServer.create();
        };
    }

    private static DatabaseProduct named(String name) {
        try {
            return valueOf(name.strip().toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "test.databases names '%s', which is none of %s".formatted(name, List.of(values())), e);
        }
    }
}
