package io.ordertimeout.compatibility;

import com.alibaba.druid.pool.DruidDataSource;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.sql.SQLException;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;

/** What lies between the shop and its database. */
enum Pool {
    HIKARI,
    /** With {@code filters=stat,wall}, and the wall's defaults. */
    DRUID,
    /** The shop's tables are in "master", and "other" is an empty database. */
    DYNAMIC_DATASOURCE,
    /** Hikari, and behind it PgBouncer in transaction mode. */
    PGBOUNCER;

    static class Druid {
        @Bean
        DruidDataSource dataSource(@Value("${spring.datasource.url}") String url) throws SQLException {
            DruidDataSource druid = new DruidDataSource();
            druid.setUrl(url);
            druid.setUsername(DatabaseServer.USER);
            druid.setPassword(DatabaseServer.PASSWORD);
            druid.setFilters("stat,wall");
            return druid;
        }
    }

    SpringApplicationBuilder configure(SpringApplicationBuilder shop, DatabaseServer server, String schema) {
        return switch (this) {
            case HIKARI -> shop;
            // With MySQL's driver for MariaDB, so that the wall is the one that shops on MySQL have.
            case DRUID -> shop.sources(Druid.class).properties("spring.datasource.url=" + server.url(schema));
            case DYNAMIC_DATASOURCE ->
                shop.properties("shop.dynamic-datasource=true")
                        .properties(dynamic("master", server.url(schema)))
                        .properties(dynamic("other", server.url(server.newSchema())));
            // Before 1.21, PgBouncer loses a statement that is prepared on the server.
            case PGBOUNCER ->
                shop.properties("spring.datasource.url=" + server.url(schema, PgBouncer.startBefore(server))
                        + "?prepareThreshold=0");
        };
    }

    /** The wall cannot parse PostgreSQL's partial indexes, and PgBouncer does not keep a session's lock. */
    boolean canMakeTables(DatabaseProduct product) {
        return this != PGBOUNCER && !(this == DRUID && product == DatabaseProduct.POSTGRESQL);
    }

    private static String[] dynamic(String name, String url) {
        String prefix = "spring.datasource.dynamic.datasource." + name;
        return new String[] {
            prefix + ".url=" + url,
            prefix + ".username=" + DatabaseServer.USER,
            prefix + ".password=" + DatabaseServer.PASSWORD
        };
    }
}
