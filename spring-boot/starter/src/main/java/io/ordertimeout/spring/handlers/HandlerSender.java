package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.spring.transaction.HandlerTransaction;
import java.util.List;
import java.util.function.Supplier;

/** Delivers to one group of handlers: in one transaction it marks the deliveries as done, and runs the methods. */
record HandlerSender(
        List<HandlerMethod> methods, LocalCaller caller, Supplier<HandlerTransaction> transactions, DeliveryQueue queue)
        implements DeliverySender {

    @Override
    public CallResult<Acknowledgement> send(List<DeliveryQueue.Leased> batch) {
        List<Event> events =
                batch.stream().flatMap(leased -> leased.events().stream()).toList();
        HandlerTransaction transaction = transactions.get();
        CallResult<Acknowledgement> result =
                caller.call(events.get(0).context(), () -> transaction.run(() -> handle(batch, events)));
        if (result instanceof CallResult.Failed<?> failed && failed.isTimeout()) {
            transaction.abort();
        }
        return result;
    }

    @Override
    public void close() {
        caller.close();
    }

    private Acknowledgement handle(List<DeliveryQueue.Leased> batch, List<Event> events) {
        List<Delivery> deliveries =
                batch.stream().map(DeliveryQueue.Leased::delivery).toList();
        if (!queue.markDone(deliveries)) {
            if (events.size() == 1) {
                return Acknowledgement.RECEIVED;
            }
            throw new IllegalStateException("Another instance has handled some of these events");
        }

        methods.forEach(method -> method.invoke(events));
        // A handler may have caught an SQL error that ended the transaction: a deadlock, or on PostgreSQL any.
        if (!queue.isDone(deliveries.get(0))) {
            throw new IllegalStateException(
                    "The database has rolled back the handler's transaction, and the handler caught the exception");
        }
        return Acknowledgement.RECEIVED;
    }
}
