package io.ordertimeout.adapter.persistence.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ordertimeout.domain.order.Reminders;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** The two lists that an order keeps in a column each. An empty list is NULL. */
final class ListColumns {

    /** Made on first use: few orders have refunds, and loading Jackson would delay the first timeout. */
    private static final Supplier<ObjectMapper> JSON = SingletonSupplier.of(ObjectMapper::new);

    private ListColumns() {}

    /** Milliseconds, joined by commas. */
    static @Nullable String ofReminders(Reminders reminders) {
        return reminders.leads().isEmpty()
                ? null
                : reminders.leads().stream()
                        .map(lead -> Long.toString(lead.toMillis()))
                        .collect(Collectors.joining(","));
    }

    static Reminders toReminders(@Nullable String column) {
        return column == null
                ? Reminders.NONE
                : new Reminders(Stream.of(column.split(","))
                        .map(lead -> Duration.ofMillis(Long.parseLong(lead)))
                        .toList());
    }

    /** A JSON array of strings. */
    static @Nullable String ofTexts(List<String> texts) {
        return texts.isEmpty() ? null : JSON.get().valueToTree(texts).toString();
    }

    static List<String> toTexts(@Nullable String column) {
        try {
            return column == null ? List.of() : List.of(JSON.get().readValue(column, String[].class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
