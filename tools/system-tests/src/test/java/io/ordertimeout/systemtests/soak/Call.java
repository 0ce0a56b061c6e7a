package io.ordertimeout.systemtests.soak;

/**
 * One try of a client's call about one order or timer.
 *
 * @param paymentId empty unless it pays
 * @param money what it pays, or the new price
 * @param status 0 where no reply came
 * @param code that of a refusal, or empty
 * @param shown the order or timer in the reply, or null
 */
record Call(
        Operation operation,
        String id,
        String paymentId,
        Money money,
        RoundTrip roundTrip,
        int status,
        String code,
        Snapshot shown) {
    enum Operation {
        PLACE,
        PAY,
        MOVE,
        REPRICE,
        CANCEL,
        REFUND
    }

    /** Where it went, and when, by the clock that the database shares with this JVM. */
    record RoundTrip(int instance, long sentAt, long endedAt) {}

    /** Whether the client must repeat it. */
    static boolean mustBeRepeated(int status) {
        return status == 0 || status == 429 || status == 503;
    }

    Payment payment() {
        return new Payment(paymentId, money);
    }

    boolean isSettled() {
        return !mustBeRepeated(status);
    }

    boolean accepted() {
        return status / 100 == 2;
    }
}
