package io.ordertimeout.spring.monitoring;

import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.util.List;
import java.util.Map;

/** What Actuator shows. Health needs no API key, so it has only the codes of the issues; {@code /v1/status} has their texts. */
record HealthReport(String status, List<String> reasons) {

    static HealthReport of(ReadStatus source) {
        try {
            return source.outage().map(HealthReport::down).orElseGet(() -> whileItCanCommit(source));
        } catch (StoreUnavailableException e) {
            return down(e.toHealthIssue());
        }
    }

    Map<String, ?> details() {
        return reasons.isEmpty() ? Map.of() : Map.of("reasons", reasons);
    }

    private static HealthReport whileItCanCommit(ReadStatus source) {
        List<String> reasons =
                source.issues().stream().map(HealthIssue::code).distinct().toList();
        return new HealthReport(reasons.isEmpty() ? "UP" : "DEGRADED", reasons);
    }

    private static HealthReport down(HealthIssue issue) {
        return new HealthReport("DOWN", List.of(issue.code()));
    }
}
