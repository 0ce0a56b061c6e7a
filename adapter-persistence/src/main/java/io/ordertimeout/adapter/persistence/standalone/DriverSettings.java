package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** How the jar sets up the JDBC driver of one kind of database. */
interface DriverSettings {

    static DriverSettings of(Dialect dialect) {
        return switch (dialect.scheme()) {
            case "mysql" -> new MySqlDriverSettings();
            case "postgresql" -> new PostgreSqlDriverSettings();
            default -> new H2DriverSettings();
        };
    }

    /** The driver's settings for every connection. */
    default Map<String, String> driverProperties() {
        return Map.of();
    }

    /**
     * The driver's settings that bound a statement's wait, and make the server drop a frozen instance's locks within a
     * minute.
     */
    default Map<String, String> timeoutProperties() {
        return Map.of();
    }

    /** The driver's settings that migrations and copies have in place of the timeouts. */
    Map<String, String> maintenanceProperties();

    /** Those of the driver's settings that hold a list, each with what separates its items. */
    default Map<String, String> listSeparators() {
        return Map.of();
    }

    /** A sentence for whoever has given a TLS option of another driver. */
    default String howToVerifyServer() {
        return "";
    }

    /** Throws for a URL's options that look as if the server's certificate is verified, when it would not be. */
    default void checkTlsOptions(Map<String, String> options) {}

    /** What an operator should read in place of the driver's message, where a connection cannot be opened. */
    default Optional<String> explainFailureToConnect(SQLException failure) {
        return Optional.empty();
    }

    /** A query whose answer tells one server from another, such as a primary from its replica. */
    String serverIdentity();
}
