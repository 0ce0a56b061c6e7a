package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What an operator should do about each health reason. The words come from outside the core, because the jar is operated over
 * HTTP, and a shop's application is not.
 *
 * @param byReason under {@code code}, or under {@code code.cause}. A text may name an argument of its issue, as <code>{receiver}</code>
 */
public record Cures(Map<String, String> byReason) {

    /** An issue that has no entry keeps the cure that its adapter gave it. */
    public HealthIssue addTo(HealthIssue issue) {
        String cure = byReason.getOrDefault(
                issue.code() + "." + issue.arguments().get("cause"), byReason.getOrDefault(issue.code(), issue.cure()));
        for (Map.Entry<String, String> argument : issue.arguments().entrySet()) {
            cure = cure.replace("{" + argument.getKey() + "}", argument.getValue());
        }
        return new HealthIssue(issue.code(), issue.message(), cure, issue.arguments());
    }

    public Set<String> codes() {
        return byReason.keySet().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .collect(Collectors.toSet());
    }
}
