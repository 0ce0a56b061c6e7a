package io.ordertimeout.adapter.persistence.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fault tests prove nothing unless a fault reaches the connections that are already open. */
@Tag("slow")
class DatabaseServerTest {
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void faultsReachOpenConnectionsAndCommitsSurviveThem(DatabaseProduct product) throws SQLException {
        try (DatabaseServer server = product.start()) {
            String schema = server.newSchema();
            server.execute(schema, "CREATE TABLE kept AS SELECT 'tea' AS name");
            try (Connection impatient = server.connect(schema);
                    Connection patient = server.connect(schema)) {
                impatient.setNetworkTimeout(Runnable::run, 300);
                server.freeze();
                assertThatThrownBy(() -> first(impatient, "SELECT 1"))
                        .hasRootCauseInstanceOf(SocketTimeoutException.class);
                server.thaw();
                assertThat(first(patient, "SELECT name FROM kept")).isEqualTo("tea");

                server.freeze();
                server.close();
                assertThatThrownBy(() -> first(patient, "SELECT 1")).isInstanceOf(SQLException.class);
            }
            server.restart();
            try (Connection connection = server.connect(schema)) {
                assertThat(first(connection, "SELECT name FROM kept")).isEqualTo("tea");
            }
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void refusesAWrongPassword(DatabaseProduct product) {
        String url = product.shared().url("");

        assertThatThrownBy(() -> DriverManager.getConnection(url, DatabaseServer.USER, "wrong"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).startsWith("28"));
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void doesNotSortTextByItsBytesUnlessAsked(DatabaseProduct product) throws SQLException {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        server.execute(schema, "CREATE TABLE names (name VARCHAR(9))");
        server.execute(schema, "INSERT INTO names VALUES ('B'), ('a')");

        try (Connection connection = server.connect(schema)) {
            assertThat(first(connection, "SELECT name FROM names ORDER BY name"))
                    .isEqualTo("a");
        }
    }

    /** The tests that expect no deadlock prove nothing unless the count sees one. */
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void countsADeadlock(DatabaseProduct product) throws SQLException {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        server.execute(schema, "CREATE TABLE pair (id INT PRIMARY KEY)");
        server.execute(schema, "INSERT INTO pair VALUES (1), (2)");
        long before = server.deadlocks(schema);

        try (Connection one = server.connect(schema);
                Connection other = server.connect(schema)) {
            assertThat(lock(one, 1) && lock(other, 2)).isTrue();
            CompletableFuture<Boolean> crossing = CompletableFuture.supplyAsync(() -> lock(one, 2));
            assertThat(lock(other, 1)).isNotEqualTo(crossing.join());
        }

        assertThat(server.deadlocks(schema)).isEqualTo(before + 1);
    }

    private static boolean lock(Connection connection, int id) {
        try {
            connection.setAutoCommit(false);
            return first(connection, "SELECT id FROM pair WHERE id = " + id + " FOR UPDATE") != null;
        } catch (SQLException deadlock) {
            return false;
        }
    }

    private static String first(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
