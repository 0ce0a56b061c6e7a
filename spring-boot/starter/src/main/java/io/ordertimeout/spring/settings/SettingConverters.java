package io.ordertimeout.spring.settings;

import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.Locale;
import org.springframework.boot.convert.ApplicationConversionService;

/** Turns a setting's text into its type. Boot's own converters would read a duration of {@code 30} as 30 ms. */
final class SettingConverters {
    /** A converter is not told which setting it reads. {@link SettingsBinder} puts the name in. */
    private static final String UNNAMED = "The setting";

    private SettingConverters() {}

    /** With any other class of service, the binder would try Boot's converters on what these refuse. */
    static ApplicationConversionService create() {
        ApplicationConversionService service = new ApplicationConversionService();
        service.addConverter(String.class, Duration.class, text -> Durations.parse(UNNAMED, text));
        service.addConverter(String.class, Backend.class, text -> Backend.parse(UNNAMED, text));
        service.addConverter(String.class, EventType.class, text -> EventType.parse(UNNAMED, text));
        service.addConverter(String.class, SchemaMode.class, SettingConverters::schemaMode);
        service.addConverter(String.class, Integer.class, SettingConverters::wholeNumber);
        service.addConverter(String.class, Boolean.class, SettingConverters::flag);
        return service;
    }

    private static SchemaMode schemaMode(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "migrate" -> SchemaMode.MIGRATE;
            case "validate" -> SchemaMode.VALIDATE;
            default -> throw new InvalidValueException(UNNAMED, "must be migrate or validate");
        };
    }

    private static int wholeNumber(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new InvalidValueException(UNNAMED, "must be a whole number");
        }
    }

    private static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new InvalidValueException(UNNAMED, "must be true or false");
        };
    }
}
