package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Registers meters whose names start with {@code order_timeout.}, with the tags of one database. */
record Meters(MeterRegistry registry, Tags tags) {

    static final String PREFIX = "order_timeout.";

    Counter counter(String name, String description, String... ownTags) {
        return Counter.builder(PREFIX + name)
                .description(description)
                .tags(tags.and(ownTags))
                .register(registry);
    }

    /** The first one stays. Micrometer would warn of a second, as after a context's stop and start. */
    void gauge(String name, String description, Supplier<Number> value, String... ownTags) {
        Tags all = tags.and(ownTags);
        if (registry.find(PREFIX + name).tags(all).gauge() == null) {
            Gauge.builder(PREFIX + name, value)
                    .description(description)
                    .tags(all)
                    .register(registry);
        }
    }

    /** A gauge that is 1 or 0. */
    void flag(String name, String description, BooleanSupplier isSet, String... ownTags) {
        gauge(name, description, () -> isSet.getAsBoolean() ? 1 : 0, ownTags);
    }
}
