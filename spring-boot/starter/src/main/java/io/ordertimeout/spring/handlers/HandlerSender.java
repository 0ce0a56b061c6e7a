package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.endpoint.Call;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.spring.transaction.HandlerTransaction;
import java.util.List;
import java.util.function.Supplier;

/** Delivers to one group of handlers: in one transaction it runs the methods, and deletes their rows from the outbox. */
record HandlerSender(GroupMethods methods, LocalCaller caller, Supplier<HandlerTransaction> transactions, Outbox outbox)
        implements DeliverySender {

    @Override
    public Call<Acknowledgement> callFor(List<Outbox.Claim> claims) {
        HandlerTransaction transaction = transactions.get();
        List<Event> events =
                claims.stream().flatMap(claim -> claim.events().stream()).toList();
        Supplier<Acknowledgement> handle =
                () -> transaction.commitIf(() -> outbox.deleteAfter(claims, () -> methods.invoke(events)))
                        ? Acknowledgement.RECEIVED
                        : Acknowledgement.CLAIMED_ELSEWHERE;
        return new Call<>(
                () -> caller.call(claims.get(0).event().context(), methods.observed(events), handle),
                transaction::abort);
    }

    @Override
    public void close() {}
}
