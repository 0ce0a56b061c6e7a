package io.ordertimeout.systemtests.soak;

import java.time.Instant;
import tools.jackson.databind.JsonNode;

/**
 * An event, as the feed or a webhook call showed it.
 *
 * @param refund the payment to give back; {@link Payment#NONE} for other types
 * @param refundReason empty for other types
 * @param at its timestamp
 */
record SeenEvent(String id, String type, Snapshot row, Payment refund, String refundReason, long at) {
    SeenEvent(String id, String type, Snapshot row) {
        this(id, type, row, Payment.NONE, "");
    }

    SeenEvent(String id, String type, Snapshot row, Payment refund, String refundReason) {
        this(id, type, row, refund, refundReason, row.closedAt());
    }

    static SeenEvent of(JsonNode json) {
        JsonNode data = json.get("data");
        JsonNode refund = data.path("refund");
        return new SeenEvent(
                json.get("id").asString(),
                json.get("type").asString().intern(),
                Snapshot.of(data),
                refund.isObject() ? new Payment(refund.get("paymentId").asString(), Money.of(refund)) : Payment.NONE,
                refund.path("reason").asString(""),
                Instant.parse(json.get("timestamp").asString()).toEpochMilli());
    }

    boolean isChange() {
        return refund.equals(Payment.NONE);
    }

    boolean isRequestedRefund() {
        return refundReason.equals("REQUESTED");
    }

    /** Whether it gives back a payment that did not count. */
    boolean isRefusedPayment() {
        return !isChange() && !isRequestedRefund();
    }

    boolean isEnding() {
        return isChange() && !row.isPending();
    }
}
