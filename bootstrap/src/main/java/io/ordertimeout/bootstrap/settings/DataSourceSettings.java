package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.standalone.PoolSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.settings.Placeholders;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/** Reads {@code spring.datasource.*}. The service makes its own pools, so it refuses whatever they would not obey. */
final class DataSourceSettings {
    private static final String HIKARI = "spring.datasource.hikari";
    private static final Pattern DATASOURCE_PROPERTY = Pattern.compile("(?i)spring[._]datasource[._](.+)");
    private static final Pattern DRIVER_PROPERTY =
            Pattern.compile("(?i)hikari[._]data[-_]?source[-_]?properties[._](.+)");
    private static final List<String> POOL_KEYS = Stream.of(PoolSettings.class.getRecordComponents())
            .map(component -> DataObjectPropertyName.toDashedForm(component.getName()))
            .toList();
    private static final Set<String> SERVER_KEYS = Set.of("url", "username", "password");
    /** Settings that are accepted and ignored if they have one of these values, which the service uses anyway. */
    private static final Map<String, Set<String>> REDUNDANT_VALUES = Map.of(
            "driverclassname",
            Set.of("com.mysql.cj.jdbc.Driver", "org.postgresql.Driver"),
            "type",
            Set.of("com.zaxxer.hikari.HikariDataSource"));

    private final Map<String, String> server = new HashMap<>();
    private final Map<String, String> pool = new HashMap<>();
    private final Map<String, String> driver = new TreeMap<>();

    /** Each value comes from the source that Spring ranks highest. */
    DataSourceSettings(ConfigurableEnvironment environment) {
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> enumerable) {
                for (String property : enumerable.getPropertyNames()) {
                    Matcher matcher = DATASOURCE_PROPERTY.matcher(property);
                    if (matcher.matches()) {
                        String text = Objects.toString(source.getProperty(property), "");
                        addProperty(
                                property,
                                matcher.group(1),
                                Placeholders.resolve(property, () -> environment.resolveRequiredPlaceholders(text)));
                    }
                }
            }
        }
    }

    boolean namesServer() {
        return !server.getOrDefault("url", "").isBlank();
    }

    DatabaseSettings toDatabase(Path dataFolder) {
        if (!namesServer() && !driver.isEmpty()) {
            throw new InvalidValueException(HIKARI + ".data-source-properties", "need a spring.datasource.url");
        }
        if (!namesServer() && server.values().stream().anyMatch(value -> !value.isBlank())) {
            throw new InvalidValueException(
                    "spring.datasource.url",
                    "must be set, since a username or a password is. To use the embedded database, set neither");
        }
        DatabaseSettings database = namesServer()
                ? DatabaseSettings.server(urlWithDriverProperties(), server.get("username"), server.get("password"))
                : DatabaseSettings.embedded(dataFolder);
        return database.withPool(bindPool());
    }

    private void addProperty(String property, String name, String value) {
        String normalized = normalize(name);
        Matcher driverProperty = DRIVER_PROPERTY.matcher(name);
        Optional<String> poolKey = POOL_KEYS.stream()
                .filter(key -> normalized.equals(normalize("hikari" + key)))
                .findFirst();
        if (SERVER_KEYS.contains(normalized)) {
            server.putIfAbsent(normalized, value);
        } else if (driverProperty.matches()) {
            driver.putIfAbsent(driverProperty.group(1), value);
        } else if (poolKey.isPresent()) {
            pool.putIfAbsent(HIKARI + "." + poolKey.get(), value);
        } else if (!value.isBlank()
                && !REDUNDANT_VALUES.getOrDefault(normalized, Set.of()).contains(value.strip())) {
            throw new InvalidValueException(
                    SettingsBinder.quotable(property),
                    "cannot be obeyed. The settings under spring.datasource. are url, username and password, and under hikari.:\n  "
                            + String.join(", ", POOL_KEYS) + ", data-source-properties.<name>");
        }
    }

    private String urlWithDriverProperties() {
        StringBuilder url = new StringBuilder(server.getOrDefault("url", "").strip());
        driver.forEach((name, value) -> url.append(url.indexOf("?") < 0 ? '?' : '&')
                .append(name)
                .append('=')
                .append(URLEncoder.encode(value, StandardCharsets.UTF_8)));
        return url.toString();
    }

    private PoolSettings bindPool() {
        pool.values().removeIf(String::isBlank);
        try {
            return new Binder(new MapConfigurationPropertySource(pool))
                    .bind(HIKARI, PoolSettings.class)
                    .orElse(PoolSettings.DEFAULTS);
        } catch (BindException failure) {
            throw NestedExceptionUtils.getRootCause(failure) instanceof InvalidValueException invalid
                    ? invalid.under(HIKARI)
                    : new InvalidValueException(
                            failure.getName().toString(),
                            "has a value that cannot be read. Sizes are whole numbers, and times are milliseconds");
        }
    }

    private static String normalize(String name) {
        return name.replaceAll("[-_.]", "").toLowerCase(Locale.ROOT);
    }
}
