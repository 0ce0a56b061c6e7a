package io.ordertimeout.systemtests.soak;

import java.time.Instant;
import tools.jackson.databind.JsonNode;

/**
 * An order or a timer as the API showed it at some moment. Times are epoch milliseconds.
 *
 * @param version for a timer, 1 while it is pending and 2 afterwards
 * @param closedAt 0 while it is pending, and for a cancelled timer
 * @param firedBy empty unless its deadline ended it
 * @param refundedAt 0 unless the shop has requested its refund
 */
record Snapshot(
        String id,
        String status,
        int version,
        long dueAt,
        long closedAt,
        String paymentId,
        String firedBy,
        Money price,
        long refundedAt) {
    static final String TIMER_KIND = "soak";

    Snapshot(
            String id,
            String status,
            int version,
            long dueAt,
            long closedAt,
            String paymentId,
            String firedBy,
            Money price) {
        this(id, status, version, dueAt, closedAt, paymentId, firedBy, price, 0);
    }

    static Snapshot of(JsonNode json) {
        String status = json.get("status").asString().intern();
        boolean timer = json.has("kind");
        return new Snapshot(
                timer ? TIMER_KIND + "/" + text(json, "key") : text(json, "id"),
                status,
                timer ? (status.equals("PENDING") ? 1 : 2) : json.get("version").asInt(),
                millis(json, timer ? "fireAt" : "expiresAt"),
                millis(json, timer ? "firedAt" : "closedAt"),
                text(json, "paymentId"),
                text(json, "firedBy").intern(),
                Money.of(json),
                millis(json, "refundedAt"));
    }

    Snapshot withRefundedAt(long at) {
        return new Snapshot(id, status, version, dueAt, closedAt, paymentId, firedBy, price, at);
    }

    /** A requested refund is the one change that may follow an ending. */
    boolean hasSameEndingAs(Snapshot other) {
        return withRefundedAt(other.refundedAt).equals(other);
    }

    boolean isPaid() {
        return status.equals("PAID");
    }

    boolean isRefunded() {
        return refundedAt != 0;
    }

    boolean isPending() {
        return status.equals("PENDING");
    }

    boolean timedOut() {
        return !firedBy.isEmpty();
    }

    boolean isTimer() {
        return id.startsWith(TIMER_KIND + "/");
    }

    boolean isCancelled() {
        return status.equals("CANCELLED");
    }

    /** Cancelling a timer is the one change that has no event. */
    boolean isCancelledTimer() {
        return isTimer() && isCancelled();
    }

    private static String text(JsonNode json, String field) {
        return json.hasNonNull(field) ? json.get(field).asString() : "";
    }

    private static long millis(JsonNode json, String field) {
        return json.hasNonNull(field) ? Instant.parse(text(json, field)).toEpochMilli() : 0;
    }
}
