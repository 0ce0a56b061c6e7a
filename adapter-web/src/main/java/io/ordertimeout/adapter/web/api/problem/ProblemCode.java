package io.ordertimeout.adapter.web.api.problem;

import io.ordertimeout.domain.change.Refusal;
import java.util.Locale;
import org.springframework.http.HttpStatus;

/** Every error that the API gives. In lower case, a name is the stable {@code code} that callers see. */
public enum ProblemCode {
    BAD_REQUEST(
            400,
            "The request is not valid HTTP, or its path holds something illegal. Percent-encode ids, and keep headers under 8 KiB."),
    MALFORMED_JSON(400, "The body is not one JSON object in UTF-8."),
    INVALID_VALUE(400, "A value is missing or breaks its rule."),
    UNKNOWN_FIELD(400, "The body has a field that this call does not take."),
    DUPLICATE_FIELD(400, "The body gives a field twice."),
    UNKNOWN_PARAMETER(400, "The query has a parameter that this call does not take."),
    BATCH_TOO_LARGE(400, "orders must hold at most 1000 orders. Split the batch."),
    UNAUTHORIZED(401, "This call needs an API key. Send the header Authorization: Bearer followed by the key."),
    LOCAL_ONLY(
            403,
            "Without an API key only plain local calls are answered: no foreign Host or Origin, and no forwarding header. Set order-timeout.api-keys to allow others."),
    READ_ONLY_KEY(403, "This key may only read. Use one of order-timeout.api-keys."),
    NOT_FOUND(404, "Nothing is at this path. The jar lists its calls at /swagger-ui.html."),
    ORDER_NOT_FOUND(404, "No order has this id. Ids are case-sensitive."),
    TIMER_NOT_FOUND(404, "No timer has this kind and key. Both are case-sensitive."),
    EVENT_NOT_FOUND(404, "No event has this id. One from before the upgrade to 2.0 is found only through its order."),
    DELIVERY_NOT_FOUND(404, "No delivery has this id. Take one from GET /v1/deliveries."),
    WEBHOOK_NOT_FOUND(404, "No webhook has this name. GET /v1/status lists those of this instance."),
    METHOD_NOT_ALLOWED(405, "This path does not take this method. The Allow header lists those that it does."),
    NOT_ACCEPTABLE(406, "This path has no reply of a type in the Accept header. Accept */*."),
    REQUEST_TIMEOUT(408, "The body stopped arriving. Nothing was done; repeat the call, and check its Content-Length."),
    ORDER_CONFLICT(
            409, "id is taken by an order with other values. Repeat the first request exactly, or use a new id."),
    REFUND_REQUIRED(
            409,
            "The order is cancelled, paid by another payment, or for another amount. This paymentId is recorded; refund it."),
    TOO_MANY_PAYMENTS(
            409, "The order has recorded as many refunds as it can. This paymentId is not recorded; refund it."),
    ORDER_PENDING(409, "The order is not paid, so there is nothing to refund. Cancel it instead."),
    ORDER_PAID(409, "The order is paid, and stays so."),
    ORDER_CANCELLED(409, "The order is cancelled, and stays so. Place a new one, under a new id."),
    PAYMENT_CHECK_BEGUN(
            409,
            "The shop is being asked about the order's payment, and may be closing its trade. Wait for the outcome."),
    TIMER_FIRED(409, "The timer has fired, so it is too late to cancel or extend it."),
    TIMER_CANCELLED(409, "The timer is cancelled. Set it anew to have it fire."),
    PAUSE_IS_LONGER(409, "A pause that ends later is in force, and stays so. Leave out keepLonger to shorten it."),
    WEBHOOK_NOT_CONFIGURED(
            409,
            "No running instance has this webhook, so nothing would be sent. If it was renamed, call POST /v1/webhooks/{name}/replay with the new name and since."),
    WEBHOOK_IN_USE(
            409,
            "A running instance has this webhook. Remove it from every instance's settings first. A killed instance counts for 10 s more."),
    CURSOR_EXPIRED(410, "Retention has deleted events after this cursor. Leave out after to start at the oldest."),
    CURSOR_AHEAD(
            410,
            "This cursor is from another database, or from before a restore. Leave out after to start at the oldest."),
    TIMER_EXISTS(412, "The timer exists. Leave out If-None-Match to set it anew."),
    BODY_TOO_LARGE(413, "The body is too long or too deeply nested. Send less at once."),
    UNSUPPORTED_MEDIA_TYPE(415, "The body must be JSON. Send Content-Type: application/json."),
    TOO_BUSY(429, "Too many batches, pages or waiting readers at once. Repeat the call after Retry-After."),
    INTERNAL_ERROR(500, "The service failed, and its log says why. The call is safe to repeat."),
    STORE_UNAVAILABLE(
            503,
            "The database is unavailable or too busy. The call may have been committed; repeat it after Retry-After.");

    private final int status;
    private final String detail;

    ProblemCode(int status, String detail) {
        this.status = status;
        this.detail = detail;
    }

    public static ProblemCode of(Refusal refusal) {
        return switch (refusal) {
            case REFUND_REQUIRED -> REFUND_REQUIRED;
            case TOO_MANY_PAYMENTS -> TOO_MANY_PAYMENTS;
            case ORDER_PENDING -> ORDER_PENDING;
            case ORDER_PAID -> ORDER_PAID;
            case ORDER_CANCELLED -> ORDER_CANCELLED;
            case PAYMENT_CHECK_BEGUN -> PAYMENT_CHECK_BEGUN;
            case TIMER_EXISTS -> TIMER_EXISTS;
            case TIMER_FIRED -> TIMER_FIRED;
            case TIMER_CANCELLED -> TIMER_CANCELLED;
        };
    }

    /** For an error that Tomcat or Spring found. Tomcat's 501 and 505 are the caller's faults too. */
    public static ProblemCode ofStatus(int status) {
        return switch (status) {
            case 404 -> NOT_FOUND;
            case 405 -> METHOD_NOT_ALLOWED;
            case 406 -> NOT_ACCEPTABLE;
            case 408 -> REQUEST_TIMEOUT;
            case 413 -> BODY_TOO_LARGE;
            case 415 -> UNSUPPORTED_MEDIA_TYPE;
            case 501, 505 -> BAD_REQUEST;
            default -> status < 500 ? BAD_REQUEST : INTERNAL_ERROR;
        };
    }

    public Problem problem() {
        return problem(detail);
    }

    public ProblemException exception() {
        return exception(detail);
    }

    public ProblemException exception(String ownDetail) {
        return new ProblemException(problem(ownDetail));
    }

    public Problem problem(String ownDetail) {
        return new Problem(
                "about:blank",
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                name().toLowerCase(Locale.ROOT),
                ownDetail,
                null,
                null,
                null);
    }
}
