package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.dialect.PostgreSqlDialect;
import io.ordertimeout.domain.value.InvalidValueException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** PostgreSQL's own driver. */
final class PostgreSqlDriverSettings implements DriverSettings {

    @Override
    public Map<String, String> driverProperties() {
        return Map.of("connectTimeout", "2", "ApplicationName", PostgreSqlDialect.APPLICATION_NAME);
    }

    /** A call behind another waits twice for one row, first for its turn. Both waits must fit in the socket's timeout. */
    @Override
    public Map<String, String> timeoutProperties() {
        String settings = PostgreSqlDialect.SETTINGS.entrySet().stream()
                .filter(setting -> !setting.getKey().equals("application_name"))
                .map(setting -> "-c " + setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(" "));
        return Map.of("socketTimeout", "7", "options", settings + " -c tcp_user_timeout=40s");
    }

    @Override
    public Map<String, String> maintenanceProperties() {
        return Map.of("reWriteBatchedInserts", "true");
    }

    @Override
    public Map<String, String> listSeparators() {
        return Map.of("options", " ");
    }

    @Override
    public String howToVerifyServer() {
        return "To verify the server, use sslmode=verify-full, with sslrootcert for a private CA";
    }

    /** Unlike psql, the driver does not verify just because it has a certificate. */
    @Override
    public void checkTlsOptions(Map<String, String> options) {
        String mode = options.getOrDefault(
                "sslmode",
                options.containsKey("ssl") && !options.get("ssl").equals("false") ? "verify-full" : "prefer");
        if (options.containsKey("sslrootcert") && !mode.toLowerCase(Locale.ROOT).startsWith("verify")) {
            throw new InvalidValueException(
                    "sslrootcert", "is not used without sslmode=verify-ca or sslmode=verify-full");
        }
    }

    @Override
    public String serverIdentity() {
        return "SELECT CAST(EXTRACT(EPOCH FROM pg_postmaster_start_time()) AS TEXT)";
    }
}
