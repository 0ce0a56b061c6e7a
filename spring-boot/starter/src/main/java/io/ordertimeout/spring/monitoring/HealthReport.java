package io.ordertimeout.spring.monitoring;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.util.List;
import java.util.Map;

/** What Actuator shows, from memory. Health needs no API key, so it has only the codes of the reasons; the log has their texts. */
record HealthReport(String status, List<String> reasons) {

    static HealthReport of(OrderTimeoutEngine engine) {
        List<String> reasons = engine.health().issues().stream()
                .map(HealthIssue::code)
                .distinct()
                .toList();
        return engine.useCases()
                .readStatus()
                .outage()
                .map(outage -> new HealthReport("DOWN", List.of(outage.code())))
                .orElse(new HealthReport(reasons.isEmpty() ? "UP" : "DEGRADED", reasons));
    }

    Map<String, ?> details() {
        return reasons.isEmpty() ? Map.of() : Map.of("reasons", reasons);
    }
}
