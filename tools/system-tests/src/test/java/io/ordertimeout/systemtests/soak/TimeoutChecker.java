package io.ordertimeout.systemtests.soak;

/** Checks that an order timed out only when it might: after any grace, and after its payment check. */
final class TimeoutChecker {
    private final History history;
    private final Breaches breaches;

    TimeoutChecker(History history, Breaches breaches) {
        this.history = history;
        this.breaches = breaches;
    }

    void check(RowHistory order) {
        Snapshot row = order.row();
        if (row.isTimer() || !row.timedOut()) {
            return;
        }
        for (Pause pause : history.pauses()) {
            breaches.require(
                    !isOwedGrace(order, pause) || row.closedAt() >= pause.earliestGraceEnd(),
                    Rule.GRACE_AFTER_PAUSE,
                    "cancelled before the end of its grace",
                    order,
                    pause);
        }
        breaches.require(
                !history.plan().rollout()
                        || !history.rollout().mustAskBefore(row)
                        || order.asks().stream().anyMatch(ask -> ask.order().dueAt() == row.dueAt()),
                Rule.NEVER_UNASKED,
                "cancelled without a check after its last deadline",
                order);
    }

    /** A deadline that the shop set after the pause is the shop's own choice. */
    static boolean isOwedGrace(RowHistory order, Pause pause) {
        return order.row().dueAt() >= pause.pausedAt()
                && order.answers().stream().anyMatch(call -> call.roundTrip().endedAt() < pause.resumeSentAt())
                && order.calls().stream()
                        .noneMatch(call -> call.operation() == Call.Operation.MOVE
                                && call.roundTrip().endedAt() >= pause.resumeSentAt());
    }
}
