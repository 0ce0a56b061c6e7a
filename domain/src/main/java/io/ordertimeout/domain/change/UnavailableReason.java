package io.ordertimeout.domain.change;

import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.Locale;

/** Why the database did not do what it was asked. No row's content is to blame. */
public enum UnavailableReason {
    UNREACHABLE("database_unavailable", "The database cannot be reached"),
    READ_ONLY("database_read_only", "The database is read-only"),
    FULL("database_full", "The database is full"),
    PRIVILEGE_MISSING("database_privilege_missing", "The database denies this user a privilege"),
    STATEMENT_REFUSED("database_refuses_statements", "The database refuses a statement"),
    ROW_LOCKED("database_unavailable", "A row is locked by another transaction"),
    BUSY("database_unavailable", "The database is too busy");

    private final String healthCode;
    private final String summary;

    UnavailableReason(String healthCode, String summary) {
        this.healthCode = healthCode;
        this.summary = summary;
    }

    /** An outage stops all work, where the other reasons concern one statement. */
    public boolean isOutage() {
        return this == UNREACHABLE || this == READ_ONLY || this == FULL;
    }

    /** The database works, but will refuse this statement until someone acts. */
    public boolean isRefusal() {
        return this == PRIVILEGE_MISSING || this == STATEMENT_REFUSED;
    }

    /** Stable, in lower snake case. */
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String summary() {
        return summary;
    }

    HealthIssue toHealthIssue(String message) {
        return new HealthIssue(healthCode, message).with("cause", code());
    }
}
