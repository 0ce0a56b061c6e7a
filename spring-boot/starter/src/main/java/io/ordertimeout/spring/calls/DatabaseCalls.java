package io.ordertimeout.spring.calls;

import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.InlineHandlers;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls on one database, each in the caller's transaction. Their values have been checked. */
public record DatabaseCalls(
        PlaceOrders placing,
        ManageOrders managing,
        CancelOrder cancelling,
        ManageTimers timers,
        PauseTimeouts pausing,
        InlineHandlers inline,
        ShopTransactions transactions,
        Contexts contexts,
        Clock clock) {
    private static final int ADOPTED_AT_ONCE = 500;

    public void pause(@Nullable Duration duration) {
        joinOr(() -> pausing.recordPause(duration, null), () -> pausing.pause(duration, null));
    }

    /** In a caller's transaction it only ends the pause. Moving the deadlines of all the orders that it held is left to the workers. */
    public void resume(@Nullable Duration grace) {
        joinOr(() -> pausing.recordResume(grace), () -> pausing.resume(grace));
    }

    List<PlaceOrders.Outcome> place(List<OrderTerms> terms) {
        return transactions.write(() -> placing.place(terms));
    }

    int adopt(List<OrderTerms> terms) {
        if (transactions.holdsConnection()) {
            return transactions.write(() -> adoptOneByOne(terms));
        }
        // The engine's own transactions lock no gaps, and are repeated after a deadlock with another instance.
        int placed = 0;
        for (int from = 0; from < terms.size(); from += ADOPTED_AT_ONCE) {
            placed += placeNew(terms.subList(from, Math.min(terms.size(), from + ADOPTED_AT_ONCE)));
        }
        return placed;
    }

    Optional<PlacedOrder> find(String id) {
        return transactions.read(() -> managing.find(id));
    }

    /** Changes one order, and runs the inline handlers of its event. */
    Optional<OrderChange> change(Supplier<Optional<OrderChange>> call) {
        // After its transaction, no manager would flush a handler's entities, so there the event takes the outbox.
        InlineHandlers handlers = transactions.hasJustEnded() ? InlineHandlers.NONE : inline;
        Supplier<Optional<OrderChange>> outcome = transactions.write(() -> {
            InlineHandlers.Made made;
            try {
                made = handlers.make(call);
            } catch (InvalidValueException refused) {
                // Only the locked row shows that an extension goes too far. Nothing need roll back.
                return () -> {
                    throw refused;
                };
            }
            made.handlers().run();
            return made::change;
        });
        return outcome.get();
    }

    /**
     * The caller's transaction cannot be repeated, so it must not deadlock with another instance's. Both take the ids in one order, and
     * neither has to undo an insert of many, which on MySQL leaves gaps locked.
     */
    private int adoptOneByOne(List<OrderTerms> terms) {
        return terms.stream()
                .sorted(Comparator.comparing(OrderTerms::id))
                .filter(order -> managing.find(order.id()).isEmpty())
                .mapToInt(order -> placeNew(List.of(order)))
                .sum();
    }

    private int placeNew(List<OrderTerms> terms) {
        return (int) placing.place(terms).stream()
                .filter(PlaceOrders.Outcome.Created.class::isInstance)
                .count();
    }

    private void joinOr(Runnable joined, Runnable alone) {
        if (transactions.holdsConnection()) {
            transactions.write(() -> {
                joined.run();
                return true;
            });
        } else {
            alone.run();
        }
    }
}
