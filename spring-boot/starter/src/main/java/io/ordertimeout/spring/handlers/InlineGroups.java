package io.ordertimeout.spring.handlers;

import java.util.Map;
import io.ordertimeout.domain.event.Event;
import java.util.Optional;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.spring.support.InlineHandlers;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.spring.support.Contexts;
import java.util.Objects;
import static java.util.Objects.requireNonNull;

/** Runs the methods of inline groups on the caller's thread, in place of their rows in the outbox. */
record InlineGroups(Map<Receiver, List<HandlerMethod>> groups, Outbox outbox, Contexts contexts) implements InlineHandlers {
    @Override
    public Made make(Supplier<Optional<OrderChange>> call) {
        Map<Receiver, Event> events = new LinkedHashMap<>();
        Optional<OrderChange> change = outbox.inline(groups.keySet(), events::put, call);
        return new Made(change, () -> events.forEach((group, event) -> run(group, event.id(), change.orElseThrow())));
    }

    private void run(Receiver group, String eventId, OrderChange made) {
        Event event = new Event.OfOrder(eventId, 0, made.change().at(), requireNonNull(made.change().detail()), made.placed());
        // A carrier may clear the thread's context when it is done, so the caller's own is left in place.
        String context = Objects.equals(event.context(), contexts.capture()) ? null : event.context();
        contexts.restore(context, () -> {
            requireNonNull(groups.get(group)).forEach(method -> method.invoke(List.of(event)));
            return true;
        });
    }
}
