package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each health reason with its cure when it begins, every ten minutes, and when it ends. */
public final class HealthLog {

    private static final Logger LOG = LoggerFactory.getLogger(HealthLog.class);
    private static final Duration REPEAT_AFTER = Duration.ofMinutes(10);

    private final LongSupplier millis;

    /** When each lasting reason was last logged. */
    private final Map<String, Long> loggedAt = new HashMap<>();

    public HealthLog(LongSupplier millis) {
        this.millis = millis;
    }

    /** Takes all the reasons that last now, and returns those that it has logged. */
    public synchronized List<HealthIssue> update(List<HealthIssue> issues) {
        long now = millis.getAsLong();
        Set<String> ended = new HashSet<>(loggedAt.keySet());
        List<HealthIssue> logged = new ArrayList<>();
        for (HealthIssue issue : issues) {
            String receiver = issue.arguments().get("receiver");
            String reason = issue.code() + (receiver == null ? "" : " (" + receiver + ")");
            Long last = loggedAt.get(reason);
            ended.remove(reason);
            if (last == null || now - last >= REPEAT_AFTER.toMillis()) {
                loggedAt.put(reason, now);
                logged.add(issue);
                LOG.warn(
                        "Health reason {} {}: {} Cure: {}",
                        reason,
                        last == null ? "began" : "goes on",
                        issue.message(),
                        issue.cure());
            }
        }
        loggedAt.keySet().removeAll(ended);
        ended.forEach(reason -> LOG.info("Health reason {} ended", reason));
        return logged;
    }

    synchronized void forget() {
        loggedAt.clear();
    }
}
