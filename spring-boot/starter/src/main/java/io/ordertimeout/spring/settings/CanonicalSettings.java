package io.ordertimeout.spring.settings;

import io.ordertimeout.spring.settings.SettingNames.Setting;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Collects every {@code order-timeout.*} setting under the name that Boot's binder expects. Left to itself, the binder
 * passes over a misspelt variable, and over one that names a webhook.
 */
final class CanonicalSettings {
    private CanonicalSettings() {}

    /** Each value comes from the source that Spring ranks highest. A blank one counts as not set. */
    static Map<String, String> collect(ConfigurableEnvironment environment, SettingNames names) {
        Map<Setting, String> winners = new HashMap<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> enumerable) {
                read(enumerable, environment, names)
                        .forEach((setting, items) -> winners.putIfAbsent(setting, join(setting, items.values())));
            }
        }
        Map<String, String> values = new TreeMap<>();
        winners.forEach((setting, value) -> {
            if (!value.isEmpty()) {
                values.put(setting.name(), value);
            }
            // Even a blank setting asks for its endpoint: an unset variable must not switch one off unnoticed.
            if (setting.section().matches("payment-check\\.|webhooks\\[.*")) {
                values.putIfAbsent(new Setting(setting.section(), "url", false).name(), "");
            }
        });
        return values;
    }

    /** The items of each setting, by index. A YAML list arrives as one property for each item. */
    private static Map<Setting, Map<Integer, String>> read(
            EnumerablePropertySource<?> source, ConfigurableEnvironment environment, SettingNames names) {
        Map<Setting, Map<Integer, String>> items = new HashMap<>();
        for (String property : source.getPropertyNames()) {
            String text = Objects.toString(source.getProperty(property), "");
            names.match(property, text)
                    .ifPresent(match -> items.computeIfAbsent(match.setting(), same -> new TreeMap<>())
                            .put(match.index(), Placeholders.resolve(environment, property, text)));
        }
        return items;
    }

    private static String join(Setting setting, Collection<String> items) {
        String text = String.join(",", items).strip();
        if (!setting.isList()) {
            return text;
        }
        return Stream.of(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .collect(Collectors.joining(","));
    }
}
