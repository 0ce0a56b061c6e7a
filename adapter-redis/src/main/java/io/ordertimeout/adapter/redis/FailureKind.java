package io.ordertimeout.adapter.redis;

import io.lettuce.core.RedisCommandExecutionException;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.util.regex.Pattern;

/** The ways in which Redis can fail, each with its health code and its cure. A cure does not assume
 * {@code order-timeout.redis.url}, since a shop may have given the address in Spring Boot's own settings. */
enum FailureKind {
    UNREACHABLE(
            "redis_unreachable",
            "cannot be used",
            "Check that Redis runs, and that this address leads to a master, its sentinels or its Cluster."
                    + " The connection comes back by itself."),
    REFUSED(
            "redis_refused",
            "refuses this user",
            "Check the user and password in the Redis settings, and grant the ACL rules on the Redis page of order-timeout's manual."),
    FULL("redis_full", "is out of memory", "Raise maxmemory or free some memory. The keys come back by themselves."),
    READ_ONLY(
            "redis_read_only",
            "is a replica",
            "Point the Redis settings at the master or its sentinels, or wait for the failover to end."),
    ERROR(
            "redis_error",
            "answers with an error",
            "Remove the cause that the error names. A proxy must pass on Lua scripts, SUBSCRIBE and the other commands"
                    + " on the Redis page of order-timeout's manual; if it cannot, connect to Redis itself."),
    CERTIFICATE_MISMATCH(
            "redis_certificate_mismatch",
            "has a certificate that does not name the address in use",
            "Use a host that the certificate names: in the Redis settings, and in cluster-announce-hostname on every"
                    + " node of a Cluster. Or give an order-timeout.redis.url with ?verifyPeer=CA, which checks only the issuer."),
    NO_NOTIFICATIONS(
            "redis_no_notifications",
            "sends no keyspace notifications",
            "Add Ex to notify-keyspace-events on every master and replica: in redis.conf, with CONFIG SET, or in the"
                    + " parameters of a managed service.");

    private static final Pattern REFUSAL =
            Pattern.compile("NOAUTH|WRONGPASS|NOPERM|ERR AUTH|invalid password|user executing the script|ACL failure");
    private static final Pattern HOSTNAME_MISMATCH = Pattern.compile("No subject alternative|No name matching");
    private static final Pattern REPLICA = Pattern.compile("READONLY|MASTERDOWN");
    private static final Pattern TOPOLOGY_CHANGED = Pattern.compile("MOVED|CLUSTERDOWN");

    private final String code;
    private final String symptom;
    private final String cure;

    FailureKind(String code, String symptom, String cure) {
        this.code = code;
        this.symptom = symptom;
        this.cure = cure;
    }

    HealthIssue issue(String url, String reason) {
        String message = "Redis at %s %s (%s). The sweep handles timeouts meanwhile, about a second late."
                .formatted(RedisUrl.redact(url), symptom, reason);
        return new HealthIssue(code, message, cure)
                .with("url", RedisUrl.redact(url))
                .with("error", reason);
    }

    static FailureKind of(Throwable failure) {
        String reason = describe(failure);
        if (reason.contains("OOM command not allowed")) {
            return FULL;
        }
        if (REFUSAL.matcher(reason).find()) {
            return REFUSED;
        }
        if (HOSTNAME_MISMATCH.matcher(reason).find()) {
            return CERTIFICATE_MISMATCH;
        }
        if (rootCause(failure) instanceof RedisCommandExecutionException) {
            return REPLICA.matcher(reason).find() ? READ_ONLY : ERROR;
        }
        return UNREACHABLE;
    }

    /** A connection still works after an error reply. Reconnecting helps only if it may reach another server. */
    static boolean needsNewConnections(Throwable failure) {
        return switch (of(failure)) {
            case UNREACHABLE, CERTIFICATE_MISMATCH, READ_ONLY -> true;
            case ERROR -> TOPOLOGY_CHANGED.matcher(describe(failure)).find();
            case REFUSED, FULL, NO_NOTIFICATIONS -> false;
        };
    }

    /** The root cause's message, without the arguments that Redis quotes, since they may include the password. */
    static String describe(Throwable failure) {
        Throwable cause = rootCause(failure);
        String message = cause.getMessage();
        return message == null
                ? cause.getClass().getSimpleName()
                : message.replaceFirst("(?s),? with args beginning.*", "");
    }

    private static Throwable rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : rootCause(cause);
    }
}
