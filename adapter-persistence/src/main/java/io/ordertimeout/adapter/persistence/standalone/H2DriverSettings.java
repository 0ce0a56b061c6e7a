package io.ordertimeout.adapter.persistence.standalone;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** The embedded H2. */
final class H2DriverSettings implements DriverSettings {
    static final int FILE_LOCKED = 90020;

    /** Or H2 would buffer a whole table before it returns the first row. */
    @Override
    public Map<String, String> maintenanceProperties() {
        return Map.of("LAZY_QUERY_EXECUTION", "TRUE");
    }

    @Override
    public Optional<String> explainFailureToConnect(SQLException failure) {
        return Optional.of(
                        "another process has locked this data folder.\nStop it, or give this instance another order-timeout.data-dir. Instances share orders only through spring.datasource.url.")
                .filter(explanation -> failure.getErrorCode() == FILE_LOCKED);
    }

    @Override
    public String serverIdentity() {
        return "SELECT 'embedded'";
    }
}
