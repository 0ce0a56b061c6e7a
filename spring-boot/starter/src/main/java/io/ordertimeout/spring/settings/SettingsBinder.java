package io.ordertimeout.spring.settings;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Binds the records under {@code order-timeout.} with a {@link Binder} of its own, so that its converters change no
 * other setting of the application. The first setting that is unknown or wrong throws an {@link InvalidValueException},
 * which names it and never quotes its value.
 */
public final class SettingsBinder {
    /** A converter is not told which setting it reads. {@link #explain} puts the name in. */
    private static final String UNNAMED = "The setting";

    private final Binder binder;

    /** A setting that none of the records has is refused. */
    public SettingsBinder(ConfigurableEnvironment environment, List<Class<? extends Record>> records) {
        this(CanonicalSettings.collect(environment, new SettingNames(records, true)));
    }

    private SettingsBinder(Map<String, String> settings) {
        ApplicationConversionService converters = new ApplicationConversionService();
        // Boot's own would read 30 as 30 ms, and cancel every order at once.
        converters.addConverter(String.class, Duration.class, text -> Durations.parse(UNNAMED, text));
        converters.addConverter(String.class, EventType.class, text -> EventType.parse(UNNAMED, text));
        this.binder = new Binder(List.of(new MapConfigurationPropertySource(settings)), null, converters);
    }

    /** For the starter in an application, whose own settings for Redis serve the Redis backend too. */
    public static SettingsBinder inApplication(ConfigurableEnvironment environment, ListableBeanFactory beans) {
        Map<String, String> settings =
                CanonicalSettings.collect(environment, new SettingNames(List.of(OrderTimeoutProperties.class), false));
        if (Backend.REDIS.label().equalsIgnoreCase(settings.get(SettingNames.PREFIX + ".backend"))) {
            settings.computeIfAbsent(
                    SettingNames.PREFIX + ".redis.url", unset -> ApplicationRedis.urlOf(environment, beans));
        }
        return new SettingsBinder(settings);
    }

    public <T extends Record> T bind(Class<T> type) {
        try {
            return binder.bindOrCreate(SettingNames.PREFIX, type);
        } catch (BindException failure) {
            throw explain(failure);
        }
    }

    /** Cuts a name where it stops being one. With {@code :} typed in place of {@code =}, the rest is the value. */
    static String quotable(String property) {
        return property.replaceFirst("(?s)(?<=\\w)[^\\w.\\[\\]-].*", "...");
    }

    /** Drops Boot's exceptions, whose messages quote the value. */
    private static RuntimeException explain(BindException failure) {
        String name = failure.getName().toString().replace('[', '.').replace("]", "");
        Throwable cause = NestedExceptionUtils.getRootCause(failure);
        if (failure.getCause() instanceof ConversionFailedException conversion) {
            return cause instanceof InvalidValueException invalid
                    ? invalid.named(name)
                    : new InvalidValueException(
                            name,
                            "must be " + valuesOf(conversion.getTargetType().getObjectType()));
        }
        if (cause instanceof InvalidValueException invalid) {
            // A record names only its own component, but an adapter's rule has the whole name already.
            return invalid.field().startsWith(SettingNames.PREFIX) ? invalid : invalid.under(name);
        }
        return failure;
    }

    private static String valuesOf(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant ->
                            constant.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        return type == Boolean.class ? "true or false" : "a whole number";
    }
}
