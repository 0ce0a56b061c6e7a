package io.ordertimeout.spring.handlers;

import io.ordertimeout.adapter.persistence.transaction.AbortableTransaction;
import io.ordertimeout.adapter.persistence.transaction.ApplicationTransactions;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerDeliveries;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receipt;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.event.Event;
import java.util.List;

/** Delivers to one group of handlers: in one transaction it marks the deliveries as done, and runs the methods. */
record HandlerSender(
        HandlerGroup group,
        List<HandlerMethod> methods,
        LocalCaller caller,
        ApplicationTransactions transactions,
        HandlerDeliveries marks)
        implements DeliverySender {

    @Override
    public CallResult<Receipt> send(List<DeliveryQueue.Leased> batch) {
        List<Event> events =
                batch.stream().flatMap(leased -> leased.events().stream()).toList();
        Event first = events.get(0);
        AbortableTransaction transaction = transactions.prepare(group.target().timeout());
        // A list that fails is split, and only the event that then fails alone is logged.
        CallResult<Receipt> result = caller.call(
                first.context(),
                events.size() == 1 ? describe(first) : null,
                () -> transaction.run(() -> handle(batch, events)));
        if (result.isTimeout()) {
            transaction.abort();
        }
        return result;
    }

    @Override
    public void close() {
        caller.close();
    }

    private Receipt handle(List<DeliveryQueue.Leased> batch, List<Event> events) {
        List<Delivery> deliveries =
                batch.stream().map(DeliveryQueue.Leased::delivery).toList();
        if (!transactions.write(() -> marks.markDone(deliveries))) {
            if (events.size() == 1) {
                return Receipt.RECEIVED;
            }
            throw new IllegalStateException("Another instance has handled some of these events");
        }

        methods.forEach(method -> method.invoke(events));
        // A handler may have caught an SQL error that ended the transaction: a deadlock, or on PostgreSQL any.
        if (!transactions.read(() -> marks.isDone(deliveries.get(0)))) {
            throw new IllegalStateException(
                    "The database has rolled back the handler's transaction, and the handler caught the exception");
        }
        return Receipt.RECEIVED;
    }

    private static String describe(Event event) {
        return event instanceof Event.OfTimer fired
                ? "the timer " + fired.timer().id().path()
                : "the order " + HandlerMethod.idOf(event);
    }
}
