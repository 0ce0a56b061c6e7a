package io.ordertimeout.benchmarks.product;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A database, and how to start the product on it. Use it only while the product is stopped: H2 allows one process. */
public record ProductDatabase(String name, Product.Launch launch, String url, DatabaseSettings settings) {

    /** In a new folder under the working folder. */
    public static ProductDatabase h2(TrialStorage storage, String backend) {
        Path folder = Path.of("h2-" + UUID.randomUUID()).toAbsolutePath();
        DatabaseSettings embedded = DatabaseSettings.embedded(folder);
        return new ProductDatabase("H2", Product.onH2(folder).backend(backend, storage), embedded.url(), embedded);
    }

    public static ProductDatabase server(TrialStorage storage, String backend) {
        return new ProductDatabase(
                storage.product().name(), Product.on(storage, backend), storage.directUrl(), storage.settings());
    }

    /** By its name in {@code --only}. */
    public static ProductDatabase of(String store, TrialStorage storage, String backend) {
        return store.equals("h2") ? h2(storage, backend) : server(storage, backend);
    }

    public void createTables() {
        SqlStores.open(settings.connect()).close();
    }

    /** H2 keeps its file locked while this process has any connection to it, which would stop the product's start. */
    public void release() {
        if (url.startsWith("jdbc:h2:")) {
            try (Connection connection = DriverManager.getConnection(url, settings.username(), settings.password());
                    Statement statement = connection.createStatement()) {
                statement.execute("SHUTDOWN");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public HikariDataSource connect() {
        HikariDataSource pool = TrialStorage.pool(url, 1);
        pool.setUsername(settings.username());
        pool.setPassword(settings.password());
        return pool;
    }
}
