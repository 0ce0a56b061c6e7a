package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.domain.value.InvalidValueException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.core.NestedExceptionUtils;

/** MySQL Connector/J, for MariaDB too. */
final class MySqlDriverSettings implements DriverSettings {
    private static final Set<String> TLS_MODES =
            Set.of("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY");

    @Override
    public Map<String, String> driverProperties() {
        return Map.of(
                "connectTimeout",
                "2000",
                "characterEncoding",
                "UTF-8",
                "useLocalSessionState",
                "true",
                "cachePrepStmts",
                "true",
                // Long enough for a full insert, which the driver takes longer to parse than to fill.
                "prepStmtCacheSqlLimit",
                "10000",
                // Few, since each is large.
                "prepStmtCacheSize",
                "32");
    }

    @Override
    public Map<String, String> timeoutProperties() {
        return Map.of(
                "socketTimeout",
                "7000",
                "sessionVariables",
                "wait_timeout=40,net_write_timeout=40,innodb_lock_wait_timeout=5");
    }

    @Override
    public Map<String, String> maintenanceProperties() {
        // The holder of a lock is idle for as long as a migration takes.
        return Map.of("rewriteBatchedStatements", "true", "sessionVariables", "wait_timeout=86400");
    }

    @Override
    public Map<String, String> listSeparators() {
        return Map.of("sessionVariables", ",");
    }

    @Override
    public String howToVerifyServer() {
        return "The driver is MySQL Connector/J, for MariaDB too. To verify the server, use sslMode=VERIFY_IDENTITY, with trustCertificateKeyStoreUrl for a private CA";
    }

    @Override
    public void checkTlsOptions(Map<String, String> options) {
        String mode = options.getOrDefault("sslMode", "PREFERRED").toUpperCase(Locale.ROOT);
        if (!TLS_MODES.contains(mode)) {
            throw new InvalidValueException(
                    "sslMode", "must be DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY");
        }
        boolean verifies = options.containsKey("sslMode")
                ? mode.startsWith("VERIFY")
                : Boolean.parseBoolean(options.get("verifyServerCertificate"))
                        && !"false".equalsIgnoreCase(options.get("useSSL"));
        if (options.containsKey("trustCertificateKeyStoreUrl") && !verifies) {
            throw new InvalidValueException(
                    "trustCertificateKeyStoreUrl", "is not used without sslMode=VERIFY_CA or sslMode=VERIFY_IDENTITY");
        }
    }

    @Override
    public Optional<String> explainFailureToConnect(SQLException failure) {
        return Optional.of(
                        "the server wants the password encrypted.\nUse TLS, or add serverRSAPublicKeyFile (on a trusted network, allowPublicKeyRetrieval=true) to the URL.")
                .filter(explanation -> String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure)
                                .getMessage())
                        .startsWith("Public Key Retrieval"));
    }

    @Override
    public String serverIdentity() {
        return "SELECT CONCAT_WS(':', @@hostname, @@port, @@server_id)";
    }
}
