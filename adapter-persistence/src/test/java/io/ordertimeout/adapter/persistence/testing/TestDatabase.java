package io.ordertimeout.adapter.persistence.testing;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.instance.InstanceRole;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** An empty database for one test: the embedded H2, or a schema on a shared server. */
public record TestDatabase(@Nullable DatabaseProduct server) {

    public static final TestDatabase H2 = new TestDatabase(null);

    /** H2, and the servers under test. */
    public static List<TestDatabase> all() {
        return Stream.concat(Stream.of(H2), DatabaseProduct.underTest().stream().map(TestDatabase::new))
                .toList();
    }

    /** H2 puts its file into the folder. */
    public DatabaseSettings create(Path folder) {
        return server == null
                ? DatabaseSettings.embedded(folder)
                : server.shared().settings(server.shared().newSchema());
    }

    /** The stores with their heartbeat running, as on an instance that has workers. */
    public static SqlStores open(DatabaseSettings settings) {
        SqlStores stores = SqlStores.open(settings.connect());
        stores.start(InstanceRole.NONE, () -> {});
        return stores;
    }

    /** Plain SQL, as a DBA would send it. */
    public static JdbcTemplate sql(DatabaseSettings settings) {
        return new JdbcTemplate(new DriverManagerDataSource(settings.url(), settings.username(), settings.password()));
    }

    @Override
    public String toString() {
        return server == null ? "H2" : server.name();
    }
}
