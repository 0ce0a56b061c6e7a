package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the results of probes into a health issue that does not flap. A single failure is
 * not an issue, and an issue ends only after a few good probes in a row.
 */
final class HealthTracker {
    private static final int FAILURES_FOR_ISSUE = 2;
    private static final int PASSES_TO_RECOVER = 3;

    private final String url;
    private volatile @Nullable HealthIssue issue;
    private int failures;
    private int passes;

    HealthTracker(String url) {
        this.url = url;
    }

    Optional<HealthIssue> issue() {
        return Optional.ofNullable(issue);
    }

    boolean isStable() {
        return failures == 0;
    }

    void failed(FailureKind kind, String reason) {
        passes = 0;
        if (++failures >= FAILURES_FOR_ISSUE) {
            issue = kind.issue(url, reason);
        }
    }

    void passed() {
        if (failures > 0 && ++passes >= PASSES_TO_RECOVER) {
            failures = 0;
            issue = null;
        }
    }
}
