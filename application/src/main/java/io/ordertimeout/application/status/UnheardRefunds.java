package io.ordertimeout.application.status;

import io.ordertimeout.application.loop.RateLimitedLog;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.EventDetail;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each refund that nobody will hear of. The buyer's money then stays with the shop until someone reads that line. */
public final class UnheardRefunds implements ChangeListener {
    private static final Logger LOG = LoggerFactory.getLogger(UnheardRefunds.class);

    private final BooleanSupplier isHeard;
    private final RateLimitedLog log;

    /** {@code isHeard} says whether a receiver or a reader of the feed takes refunds. It is asked only when there is one. */
    public UnheardRefunds(BooleanSupplier isHeard, Clock clock) {
        this.isHeard = isHeard;
        this.log =
                new RateLimitedLog(LOG::error, "payments must be refunded, and no receiver takes their events", clock);
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        List<String> refunds = new ArrayList<>();
        for (Change<?> change : changes) {
            if (change.detail() instanceof EventDetail.Refund refund) {
                refunds.add("The payment " + refund.paymentId() + " for the order "
                        + change.after().alarmKey().id() + " must be refunded (" + refund.reason() + ")");
            }
        }
        if (!refunds.isEmpty() && !isHeard.getAsBoolean()) {
            refunds.forEach(refund -> log.log(
                    refund
                            + ", and no receiver takes that event. Refund it yourself, and add a handler or a webhook for order.refund_required",
                    null));
        }
    }

    public RateLimitedLog log() {
        return log;
    }
}
