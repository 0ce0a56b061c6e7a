package io.ordertimeout.domain.alarm;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A reason for being degraded. It never holds a secret.
 *
 * @param code stable, in lower snake case
 * @param cure what an operator should do. The core leaves it empty, since it differs between the jar and a shop's application
 * @param arguments the names and figures in the message, for a reader who words it in another language
 */
public record HealthIssue(String code, String message, String cure, Map<String, String> arguments) {
    public HealthIssue(String code, String message) {
        this(code, message, "");
    }

    public HealthIssue(String code, String message, String cure) {
        this(code, message, cure, Map.of());
    }

    public HealthIssue with(String argument, Object value) {
        Map<String, String> all = new TreeMap<>(arguments);
        all.put(argument, value.toString());
        return new HealthIssue(code, message, cure, Collections.unmodifiableMap(all));
    }
}
