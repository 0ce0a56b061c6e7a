package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import java.util.List;

/** A call that was refused, or that dropped its metadata or note, could be quick for the wrong reason. */
final class CallChecks {
    private CallChecks() {}

    /** There must be this many payments with metadata, and as many cancellations and refunds with a note. */
    static void eachWasStored(TrialStorage storage, int calls) {
        for (String condition : List.of(
                "status = 'PAID' AND payment_metadata IS NOT NULL",
                "status = 'CANCELLED' AND note IS NOT NULL",
                "refunded_at IS NOT NULL AND note IS NOT NULL")) {
            Checks.same(
                    "Orders with " + condition,
                    calls,
                    storage.count("SELECT COUNT(*) FROM order_timeout_orders_view WHERE " + condition));
        }
    }
}
