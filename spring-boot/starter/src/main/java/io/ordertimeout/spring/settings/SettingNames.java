package io.ordertimeout.spring.settings;

import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.value.InvalidValueException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/** The legal names under {@code order-timeout.}, taken from the components of the records, and their spellings. */
final class SettingNames {
    static final String PREFIX = "order-timeout";

    /** Matches {@code order-timeout.data-dir}, {@code orderTimeout.dataDir} and {@code ORDER_TIMEOUT_DATA_DIR}. */
    private static final Pattern OURS =
            Pattern.compile("(?i)\\W*order[-_]?timeout[._](.+?)(?:\\[(\\d{1,4})]|_(\\d{1,4})_?)?");
    /** What Kubernetes puts into each pod for a service whose name starts with order-timeout. */
    private static final Pattern FROM_KUBERNETES =
            Pattern.compile("ORDER_TIMEOUT_(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT_\\d+_(TCP|UDP|SCTP)\\w*)");

    /**
     * A legal name.
     *
     * @param section such as {@code redis.} or {@code webhooks[shop].}; empty at the top
     * @param key the rest of the name
     */
    record Setting(String section, String key, boolean isList) {
        String name() {
            return PREFIX + "." + section + key;
        }
    }

    /**
     * A setting as one property gives it.
     *
     * @param index its place in a list; 0 for a single value
     */
    record Match(Setting setting, int index) {}

    private final List<Setting> fixed = new ArrayList<>();
    private final List<Setting> ofWebhook = settingsOf("", WebhookProperties.class);
    private final Pattern webhook = Pattern.compile(ofWebhook.stream()
            .map(setting -> setting.key().replace("-", "[-_]?"))
            .collect(Collectors.joining("|", "(?i)webhooks[._](.+)[._](", ")")));

    private final boolean ownsAllVariables;

    /**
     * Takes the names from the records.
     *
     * @param ownsAllVariables false in an application, where {@code ORDER_TIMEOUT_MINUTES} may be its own {@code order.timeout.minutes}
     */
    SettingNames(List<Class<? extends Record>> records, boolean ownsAllVariables) {
        this.ownsAllVariables = ownsAllVariables;
        records.forEach(type -> fixed.addAll(settingsOf("", type)));
    }

    /** Empty for a property that is not ours. Throws for one that is ours and unknown. */
    Optional<Match> match(String property, String value) {
        Matcher ours = OURS.matcher(property);
        if (!ours.matches() || isFromKubernetes(property, value) || (value.isEmpty() && isSection(ours.group(1)))) {
            return Optional.empty();
        }
        int index = Integer.parseInt(
                Objects.requireNonNullElse(ours.group(2), Objects.requireNonNullElse(ours.group(3), "0")));
        Matcher named = webhook.matcher(ours.group(1));
        if (!named.matches()) {
            if (!ownsAllVariables
                    && property.startsWith("ORDER_TIMEOUT_")
                    && lookUp(fixed, ours.group(1)).isEmpty()) {
                return Optional.empty();
            }
            return Optional.of(new Match(find(fixed, ours.group(1), property), index));
        }
        // A variable cannot hold a dash, and must name the same webhook as a file does.
        String name = Endpoint.requireName(
                SettingsBinder.quotable(property),
                named.group(1).toLowerCase(Locale.ROOT).replace('_', '-'));
        Setting part = find(ofWebhook, named.group(2), property);
        // Without the brackets, the binder would take stock-room and stockroom for one webhook.
        return Optional.of(new Match(new Setting("webhooks[" + name + "].", part.key(), part.isList()), index));
    }

    private static List<Setting> settingsOf(String section, Class<?> type) {
        List<Setting> settings = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            String key = DataObjectPropertyName.toDashedForm(component.getName());
            if (component.getType().isRecord()) {
                settings.addAll(settingsOf(section + key + ".", component.getType()));
            } else if (component.getType() != Map.class) {
                settings.add(new Setting(section, key, Collection.class.isAssignableFrom(component.getType())));
            }
        }
        return settings;
    }

    private static boolean isFromKubernetes(String property, String value) {
        return FROM_KUBERNETES.matcher(property).matches()
                || (property.endsWith("_PORT") && value.matches("(tcp|udp|sctp)://.*"));
    }

    /** A YAML heading whose lines are commented out arrives as an empty property. */
    private boolean isSection(String name) {
        return sameLetters(name, "webhooks")
                || fixed.stream().anyMatch(setting -> sameLetters(name, setting.section()));
    }

    private static Optional<Setting> lookUp(List<Setting> legal, String name) {
        return legal.stream()
                .filter(setting -> sameLetters(name, setting.section() + setting.key()))
                .findFirst();
    }

    private Setting find(List<Setting> legal, String name, String property) {
        return lookUp(legal, name)
                .orElseThrow(() -> new InvalidValueException(
                        SettingsBinder.quotable(property),
                        "is not a setting. Those under " + PREFIX + ". are:\n  " + join(fixed, ", ")
                                + "\n  webhooks.<name>." + join(ofWebhook, ", .")));
    }

    private static boolean sameLetters(String a, String b) {
        return a.replaceAll("[-_.]", "").equalsIgnoreCase(b.replaceAll("[-_.]", ""));
    }

    private static String join(List<Setting> settings, String separator) {
        return settings.stream()
                .map(setting -> setting.section() + setting.key())
                .collect(Collectors.joining(separator));
    }
}
