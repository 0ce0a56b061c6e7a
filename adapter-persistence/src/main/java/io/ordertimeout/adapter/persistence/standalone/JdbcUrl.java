package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server's URL. Drivers drop an option that they do not know, which for a TLS option means not verifying. */
record JdbcUrl(String text) {
    private static final String SETTING = "spring.datasource.url";
    private static final Pattern ABOUT_TLS = Pattern.compile("(?i)ssl|tls|cert|trust|verify|keystore");
    private static final String MARIADB = "jdbc:mariadb:";

    /** MariaDB's own form of URL means the same as MySQL's. Throws for a TLS option that would not be obeyed. */
    static JdbcUrl checked(String given) {
        JdbcUrl url = new JdbcUrl(given.strip().replaceFirst("^" + MARIADB, "jdbc:mysql:"));
        Dialect dialect = Dialect.of(url.text)
                .filter(found -> !found.scheme().equals("h2"))
                .orElseThrow(() -> new InvalidValueException(
                        SETTING,
                        "must look like jdbc:mysql://host:3306/database or jdbc:postgresql://host:5432/database"));
        Map<String, String> options = url.options();
        url.refuseUnknownTlsOptions(dialect);
        if (given.strip().startsWith(MARIADB)
                && Boolean.parseBoolean(options.get("useSSL"))
                && !options.containsKey("sslMode")) {
            throw new InvalidValueException(
                    SETTING + " has useSSL, which",
                    "verifies the server in MariaDB's driver, but not in MySQL Connector/J, which is the driver here. Use sslMode=VERIFY_IDENTITY, or sslMode=REQUIRED to encrypt without verifying");
        }
        try {
            DriverSettings.of(dialect).checkTlsOptions(options);
        } catch (InvalidValueException e) {
            throw new InvalidValueException(SETTING + "'s option", String.valueOf(e.getMessage()));
        }
        return url;
    }

    /** Values are left as they are written. */
    Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>();
        int query = text.indexOf('?');
        if (query >= 0) {
            for (String option : text.substring(query + 1).split("&", -1)) {
                String[] parts = option.split("=", 2);
                if (!option.isEmpty()) {
                    options.put(parts[0], parts.length == 2 ? parts[1] : "");
                }
            }
        }
        return options;
    }

    /** Puts items in front of those that an option has already, so that the URL's own come later and win. */
    JdbcUrl prepend(String option, String items) {
        return new JdbcUrl(
                text.replaceFirst("([?&]" + option + "=)", "$1" + URLEncoder.encode(items, StandardCharsets.UTF_8)));
    }

    /** Leaves out the text, which may hold a password. */
    @Override
    public String toString() {
        return SETTING;
    }

    private void refuseUnknownTlsOptions(Dialect dialect) {
        for (String name : options().keySet()) {
            if (ABOUT_TLS.matcher(name).find() && !optionsOfDriver(dialect).contains(name)) {
                // What follows an & in a password that was not encoded looks like an option, so it is not quoted.
                boolean mayBeSecret = text.matches("(?is).*(password=[^&]*&" + Pattern.quote(name) + "|@).*");
                throw new InvalidValueException(
                        SETTING,
                        "has a TLS option that its driver does not know"
                                + (mayBeSecret ? ", after the password" : ": " + name) + ". Names are case-sensitive. "
                                + DriverSettings.of(dialect).howToVerifyServer());
            }
        }
    }

    private static Set<String> optionsOfDriver(Dialect dialect) {
        String sample = "jdbc:" + dialect.scheme() + "://host/database";
        try {
            return Stream.of(DriverManager.getDriver(sample).getPropertyInfo(sample, new Properties()))
                    .map(option -> option.name)
                    .collect(Collectors.toSet());
        } catch (SQLException e) {
            throw new InvalidValueException(SETTING, "needs a JDBC driver that is not on the class path");
        }
    }
}
