package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UnsupportedServerTest {

    /** MariaDB announces whatever version it is told to. */
    @Test
    @Tag("slow")
    void aServerThatCannotSkipLockedRowsStopsTheStart() {
        try (MariaDbServer server = MariaDbServer.start("--version=5.5.5-10.5.27-MariaDB")) {
            DatabaseSettings settings = server.settings(server.newSchema());

            assertThatThrownBy(() -> TestDatabase.open(settings))
                    .isInstanceOf(CannotOpenDatabaseException.class)
                    .hasMessageContaining("MariaDB 10.5.27 is not supported")
                    .hasMessageContaining("SKIP LOCKED");
        }
    }

    @Test
    void aPostgreSqlDatabaseThatCannotHoldEveryTextStopsTheStart() {
        DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
        server.execute("", "CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");

        assertThatThrownBy(() -> TestDatabase.open(server.settings("latin")))
                .hasMessageContaining("its encoding is LATIN1");
    }
}
