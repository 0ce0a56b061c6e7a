package io.ordertimeout.bootstrap.settings;

import com.zaxxer.hikari.HikariConfig;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.settings.Placeholders;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/** Reads {@code spring.datasource.*}: the server's URL and user, and HikariCP's own settings. */
final class DataSourceSettings {
    private static final String URL = "spring.datasource.url";
    private static final String HIKARI = "spring.datasource.hikari";

    /** Some connections bypass the pool, so these would leave the data in another place than the operator means. */
    private static final List<String> ONLY_IN_THE_URL =
            List.of("jdbc-url", "username", "password", "catalog", "schema");

    private static final Pattern DRIVER_PROPERTY =
            Pattern.compile("(?i)spring[._]datasource[._]hikari[._]data[-_]?source[-_]?properties[._](.+)");

    private final ConfigurableEnvironment environment;
    private final Binder binder;

    DataSourceSettings(ConfigurableEnvironment environment) {
        this.environment = environment;
        ApplicationConversionService converters = new ApplicationConversionService();
        // Each long of HikariCP's is milliseconds, so it may have a unit.
        converters.addConverter(
                String.class,
                Long.class,
                text -> DurationStyle.detectAndParse(text.strip()).toMillis());
        this.binder = new Binder(ConfigurationPropertySources.get(environment), this::resolve, converters);
    }

    DatabaseSettings toDatabase(Path dataFolder) {
        for (String name : ONLY_IN_THE_URL) {
            if (text(HIKARI + "." + name) != null) {
                throw new InvalidValueException(
                        HIKARI + "." + name, "is not used. Say it in " + URL + ", .username or .password");
            }
        }
        String url = text(URL);
        String username = text("spring.datasource.username");
        String password = text("spring.datasource.password");
        Map<String, String> options = driverProperties();
        if (url == null && (describesServer() || !options.isEmpty())) {
            throw new InvalidValueException(
                    URL,
                    "must be set, since other settings under spring.datasource. describe a server. To use the embedded database, remove them");
        }
        HikariConfig pool = DatabaseSettings.defaultPool();
        bind(HIKARI, Bindable.ofInstance(pool));
        return (url == null
                        ? DatabaseSettings.embedded(dataFolder)
                        : DatabaseSettings.server(withOptions(url, options), username, password))
                .withPool(pool);
    }

    /** Any setting counts, so that a misspelt URL does not send the orders to the embedded database unnoticed. */
    private boolean describesServer() {
        Map<String, String> all = bind("spring.datasource", Bindable.mapOf(String.class, String.class));
        return all != null
                && all.entrySet().stream()
                        .anyMatch(setting ->
                                setting.getValue() != null && !setting.getKey().matches("hikari\\..*|driver.*|type"));
    }

    /** Not through the binder, which would lose the capitals of a name such as {@code sslMode} in a variable. */
    private Map<String, String> driverProperties() {
        Map<String, String> options = new TreeMap<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> enumerable) {
                for (String property : enumerable.getPropertyNames()) {
                    Matcher name = DRIVER_PROPERTY.matcher(property);
                    if (name.matches()) {
                        options.putIfAbsent(
                                name.group(1),
                                Placeholders.resolve(environment, property, source.getProperty(property)));
                    }
                }
            }
        }
        return options;
    }

    private static String withOptions(String url, Map<String, String> options) {
        StringBuilder whole = new StringBuilder(url.strip());
        options.forEach((name, value) -> whole.append(whole.indexOf("?") < 0 ? '?' : '&')
                .append(name)
                .append('=')
                .append(URLEncoder.encode(value, StandardCharsets.UTF_8)));
        return whole.toString();
    }

    /** A blank value counts as not set. */
    private @Nullable Object resolve(@Nullable Object value) {
        String text = Placeholders.resolve(environment, "The setting", value);
        return text.isBlank() ? null : text;
    }

    private @Nullable String text(String name) {
        return bind(name, Bindable.of(String.class));
    }

    /** Drops Boot's exceptions, whose messages quote the value. */
    private <T> @Nullable T bind(String name, Bindable<T> target) {
        try {
            return binder.bind(name, target).orElse(null);
        } catch (BindException failure) {
            String setting = failure.getName().toString();
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
            if (cause instanceof InvalidValueException invalid) {
                throw invalid.named(setting);
            }
            throw new InvalidValueException(
                    setting,
                    failure.getCause() instanceof ConversionFailedException
                            ? "has a value that cannot be read. Sizes are whole numbers, and times are milliseconds"
                            : "is refused by HikariCP: " + cause.getMessage());
        }
    }
}
