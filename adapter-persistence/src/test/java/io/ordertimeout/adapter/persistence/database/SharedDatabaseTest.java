package io.ordertimeout.adapter.persistence.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The service's own transactions on an application's pool. */
class SharedDatabaseTest {

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    @Tag("slow")
    void theServerIsToldToDropATransactionThatFallsSilentAndNoLaterOne(DatabaseProduct product) {
        String limit = product == DatabaseProduct.POSTGRESQL
                ? "SELECT CAST(setting AS INT) / 1000 FROM pg_settings WHERE name = 'idle_in_transaction_session_timeout'"
                : "SELECT @@session.wait_timeout";
        try (HikariDataSource pool = poolOfOne(product.shared());
                Database database = Database.open(DatabaseAccess.shared(pool, DatabaseAccess.TABLE_PREFIX))) {
            JdbcTemplate application = new JdbcTemplate(pool);
            Long own = application.queryForObject(limit, Long.class);

            Long inTransaction = database.write(() -> application.queryForObject(limit, Long.class));
            assertThat(inTransaction).isEqualTo(40).isNotEqualTo(own);
            assertThat(application.queryForObject(limit, Long.class)).isEqualTo(own);

            assertThatThrownBy(() -> database.write(() -> {
                        throw new IllegalStateException("failed");
                    }))
                    .hasMessage("failed");
            assertThat(application.queryForObject(limit, Long.class)).isEqualTo(own);
        }
    }

    private static HikariDataSource poolOfOne(DatabaseServer server) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(server.url(server.newSchema()));
        pool.setUsername(DatabaseServer.USER);
        pool.setPassword(DatabaseServer.PASSWORD);
        pool.setMaximumPoolSize(1);
        return pool;
    }
}
