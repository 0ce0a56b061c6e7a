package io.ordertimeout.spring.monitoring;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.engine.Engines;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What Actuator shows, from memory. Health needs no API key, so it has only the codes of the reasons; the log has their texts.
 *
 * @param databases the reasons of each that has any, where a shop has declared several
 */
public record HealthReport(String status, List<String> reasons, Map<String, List<String>> databases) {

    /** It is down only if every database is, since a service registry may act on that. */
    public static HealthReport of(Engines engines) {
        Map<String, List<String>> byDatabase = new TreeMap<>();
        engines.issues()
                .forEach((name, issues) -> byDatabase.put(
                        name, issues.stream().map(HealthIssue::code).distinct().toList()));
        byDatabase.values().removeIf(List::isEmpty);
        boolean anyUp = engines.all().stream()
                .anyMatch(engine -> engine.useCases().readStatus().outage().isEmpty());
        List<String> reasons =
                byDatabase.values().stream().flatMap(List::stream).distinct().toList();
        byDatabase.remove("");
        return new HealthReport(reasons.isEmpty() ? "UP" : anyUp ? "DEGRADED" : "DOWN", reasons, byDatabase);
    }

    static boolean needsRestart(Engines engines) {
        return engines.all().stream()
                .anyMatch(engine -> engine.useCases().readStatus().needsRestart());
    }

    Map<String, ?> details() {
        if (reasons.isEmpty()) {
            return Map.of();
        }
        return databases.isEmpty() ? Map.of("reasons", reasons) : Map.of("reasons", reasons, "databases", databases);
    }
}
