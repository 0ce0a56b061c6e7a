package io.ordertimeout.adapter.persistence.standalone;

import com.zaxxer.hikari.HikariConfig;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Where the jar keeps its data.
 *
 * @param tablePrefix starts the name of every table and view
 * @param pool is copied when the pool is made, all but its auto-commit and isolation
 */
public record DatabaseSettings(
        String url, @Nullable String username, @Nullable String password, String tablePrefix, HikariConfig pool) {
    private static final String EMBEDDED_URL = "jdbc:h2:retry:";
    private static final String FILE_NAME = "order-timeout";
    private static final String FILE_SUFFIX = ".mv.db";

    /** A URL with an {@code @} is not shown at all: there is no telling where its password ends. */
    private static final Pattern PLAIN_URL = Pattern.compile("jdbc:\\w+://([\\w.\\[\\]:,-]+/[\\w$-]*)(?:\\?[^@]*)?");

    /** An H2 file in the folder, which is made if it is missing. */
    public static DatabaseSettings embedded(Path folder) {
        if (folder.toAbsolutePath().toString().contains(";")) {
            throw new InvalidValueException("order-timeout.data-dir", "must not have a semicolon in its path");
        }
        // With retry:, an interrupt does not close the file. EmbeddedDurability sets the rest.
        String url = EMBEDDED_URL + folder.toAbsolutePath().normalize().resolve(FILE_NAME)
                + ";MODE=MySQL;DB_CLOSE_ON_EXIT=FALSE;QUERY_CACHE_SIZE=64;TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=0";
        return new DatabaseSettings(url, "sa", "", DatabaseAccess.TABLE_PREFIX, defaultPool());
    }

    /** Whether the folder holds an embedded database. */
    public static boolean isDataFolder(Path folder) {
        return Files.exists(folder.resolve(FILE_NAME + FILE_SUFFIX));
    }

    /** A server. An option for TLS that the driver would not obey is refused. */
    public static DatabaseSettings server(String url, @Nullable String username, @Nullable String password) {
        return new DatabaseSettings(
                JdbcUrl.checked(url).text(), username, password, DatabaseAccess.TABLE_PREFIX, defaultPool());
    }

    public static HikariConfig defaultPool() {
        HikariConfig config = new HikariConfig();
        config.setPoolName("database");
        config.setMaximumPoolSize(20);
        config.setMinimumIdle(6);
        config.setConnectionTimeout(2_000);
        config.setValidationTimeout(1_000);
        // Below the idle time after which MySqlDriverSettings has the server drop a connection.
        config.setKeepaliveTime(30_000);
        return config;
    }

    public DatabaseSettings withTablePrefix(String prefix) {
        return new DatabaseSettings(url, username, password, prefix, pool);
    }

    public DatabaseSettings withPool(HikariConfig other) {
        return new DatabaseSettings(url, username, password, tablePrefix, other);
    }

    /** Makes the pool, or throws {@link CannotOpenDatabaseException}. */
    public DatabaseAccess connect() {
        return StandaloneDatabase.open(this);
    }

    public Dialect dialect() {
        return Dialect.of(url).orElseThrow();
    }

    /** Whether it is a file that one process holds, and not a server. */
    public boolean isEmbedded() {
        return url.startsWith("jdbc:h2:");
    }

    /** Unpooled, with no limit on how long a statement may take. */
    public DataSource connectionsWithoutTimeouts() {
        return connectionsWith(Map.of());
    }

    /** Unpooled, for ordinary work, which never waits long. */
    DataSource connections() {
        return connectionsWith(driver().timeoutProperties());
    }

    DataSource maintenanceConnections() {
        return connectionsWith(driver().maintenanceProperties());
    }

    HikariConfig poolConfig() {
        HikariConfig config = new HikariConfig();
        pool.copyStateTo(config);
        // The stores' locking and their reads outside a transaction rest on these two.
        config.setAutoCommit(true);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        return config;
    }

    DriverSettings driver() {
        return DriverSettings.of(dialect());
    }

    boolean isPlain() {
        return PLAIN_URL.matcher(url).matches();
    }

    /** The file, or the host and schema, with none of the parts of a URL that can hold a password. */
    @Override
    public String toString() {
        if (url.startsWith(EMBEDDED_URL)) {
            return url.substring(EMBEDDED_URL.length(), url.indexOf(';')) + FILE_SUFFIX;
        }
        Matcher plain = PLAIN_URL.matcher(url);
        return plain.matches() ? plain.group(1) : "spring.datasource.url";
    }

    private DataSource connectionsWith(Map<String, String> more) {
        Properties properties = new Properties();
        properties.putAll(driver().driverProperties());
        properties.putAll(more);
        // What the URL sets itself wins. Where that is a list, such as of session variables, it joins ours.
        JdbcUrl merged = new JdbcUrl(url);
        for (String option : merged.options().keySet()) {
            Object ours = properties.remove(option);
            String separator = driver().listSeparators().get(option);
            if (ours != null && separator != null) {
                merged = merged.prepend(option, ours + separator);
            }
        }
        DriverManagerDataSource source = new DriverManagerDataSource(merged.text(), properties);
        source.setUsername(username);
        source.setPassword(password);
        return source;
    }
}
