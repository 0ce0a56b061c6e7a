package io.ordertimeout.adapter.persistence.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class EmbeddedReopeningTest {
    @TempDir
    Path folder;

    /** A pool does not wait for the thread that is opening a connection, so that thread may come after the close. */
    @Test
    void aConnectionThatComesAfterTheCloseDoesNotLockTheFileAgain() throws SQLException, IOException {
        EmbeddedDurability durability = new EmbeddedDurability(source());
        durability.close();

        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> durability.reopeningConnections().getConnection());

        try (FileChannel file = FileChannel.open(folder.resolve("order-timeout.mv.db"), StandardOpenOption.WRITE)) {
            assertThat(file.tryLock()).isNotNull();
        }
    }

    /** H2 knows an open database by its name, which a late failure on a connection from before the reopening strikes out. */
    @Test
    void itConnectsAgainAfterH2HasForgottenTheReopenedFile() throws SQLException {
        try (EmbeddedDurability durability = new EmbeddedDurability(source())) {
            SessionLocal old = (SessionLocal) durability
                    .reopeningConnections()
                    .getConnection()
                    .unwrap(JdbcConnection.class)
                    .getSession();
            old.getDatabase().getStore().getMvStore().closeImmediately();
            durability.reopeningConnections().getConnection().close();

            old.getDatabase().shutdownImmediately();

            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> durability.reopeningConnections().getConnection());
            try (Connection again = durability.reopeningConnections().getConnection()) {
                assertThat(again.isValid(1)).isTrue();
            }
        }
    }

    private DataSource source() {
        return new DriverManagerDataSource("jdbc:h2:" + folder.resolve("order-timeout"));
    }
}
