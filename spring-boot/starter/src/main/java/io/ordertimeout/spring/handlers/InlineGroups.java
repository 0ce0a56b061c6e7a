package io.ordertimeout.spring.handlers;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.spring.support.InlineHandlers;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs the methods of inline groups on the caller's thread, in place of their rows in the outbox. */
record InlineGroups(
        Map<Receiver, GroupMethods> groups, Outbox outbox, LocalCaller caller, ShopTransactions transactions)
        implements InlineHandlers {
    @Override
    public Made make(Supplier<Optional<OrderChange>> call) {
        Map<Receiver, Event> events = new LinkedHashMap<>();
        Optional<OrderChange> change = outbox.inline(groups.keySet(), events::put, call);
        return new Made(change, () -> events.forEach((group, event) -> run(group, event.id(), change.orElseThrow())));
    }

    private void run(Receiver group, String eventId, OrderChange made) {
        Event event = new Event.OfOrder(
                eventId, 0, made.change().at(), requireNonNull(made.change().detail()), made.placed());
        // A carrier may clear the thread's context when it is done, so the caller's own is left in place.
        String context = Objects.equals(event.context(), caller.contexts().capture()) ? null : event.context();
        GroupMethods methods = requireNonNull(groups.get(group));
        caller.run(context, methods.observed(List.of(event)), () -> {
            methods.invoke(List.of(event));
            // Or a changed JPA entity would be lost in a callback, where the transaction commits no more.
            transactions.flush();
            return true;
        });
    }
}
