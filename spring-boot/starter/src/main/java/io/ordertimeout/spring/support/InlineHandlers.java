package io.ordertimeout.spring.support;

import io.ordertimeout.domain.order.OrderChange;
import java.util.Optional;
import java.util.function.Supplier;

/** The groups of handlers that run inside the call which makes their event. */
public interface InlineHandlers {
    /** A call's outcome, and what runs its event's handlers. The caller must run that before its transaction commits. */
    record Made(Optional<OrderChange> change, Runnable handlers) {}

    InlineHandlers NONE = call -> new Made(call.get(), () -> {});

    /** Makes a call about one order, in the shop's transaction. */
    Made make(Supplier<Optional<OrderChange>> call);
}
