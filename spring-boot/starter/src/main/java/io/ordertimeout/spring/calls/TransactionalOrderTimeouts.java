package io.ordertimeout.spring.calls;

import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OrderConflictException;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderNotFoundException;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.support.ApiValues;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.InlineHandlers;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Each call checks its values before it joins the transaction, and throws its own exceptions after it has left. So a
 * caller that catches one can still commit.
 */
public final class TransactionalOrderTimeouts implements OrderTimeouts {

    private static final int ADOPTED_AT_ONCE = 500;

    private final PlaceOrders placing;
    private final ManageOrders managing;
    private final CancelOrder cancelling;
    private final PauseTimeouts pausing;
    private final InlineHandlers inline;
    private final ShopTransactions transactions;
    private final Contexts contexts;
    private final Clock clock;

    public TransactionalOrderTimeouts(
            PlaceOrders placing,
            ManageOrders managing,
            CancelOrder cancelling,
            PauseTimeouts pausing,
            InlineHandlers inline,
            ShopTransactions transactions,
            Contexts contexts,
            Clock clock) {
        this.placing = placing;
        this.managing = managing;
        this.cancelling = cancelling;
        this.pausing = pausing;
        this.inline = inline;
        this.transactions = transactions;
        this.contexts = contexts;
        this.clock = clock;
    }

    @Override
    public OrderInfo place(NewOrder order) {
        return placeAll(List.of(order)).get(0);
    }

    @Override
    public List<OrderInfo> placeAll(List<NewOrder> orders) {
        List<OrderTerms> terms = termsOf(orders);
        List<OrderInfo> placed = new ArrayList<>();
        List<OrderInfo> taken = new ArrayList<>();
        for (PlaceOrders.Outcome outcome : transactions.write(() -> placing.place(terms))) {
            boolean refused =
                    outcome instanceof PlaceOrders.Outcome.Cancelled || outcome instanceof PlaceOrders.Outcome.Conflict;
            (refused ? taken : placed).add(ApiValues.of(outcome.order()));
        }
        if (!taken.isEmpty()) {
            throw new OrderConflictException(taken);
        }
        return placed;
    }

    @Override
    public int adopt(List<NewOrder> orders) {
        List<OrderTerms> terms = termsOf(orders);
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

    @Override
    public PayResult pay(String id, NewPayment payment) {
        Payment checked = ApiValues.toPayment(payment);
        Refusal refusal = refusalOf(id, () -> managing.pay(id, checked));
        if (refusal == Refusal.TOO_MANY_PAYMENTS) {
            throw new IllegalStateException("The order " + id + " has " + Order.MOST_REFUNDS
                    + " refunded payments and records no more. Refund this one yourself.");
        }
        return refusal == null ? PayResult.PAID : PayResult.REFUND_REQUIRED;
    }

    @Override
    public ChangeResult cancel(String id, @Nullable String note) {
        Note checked = Note.of(note);
        return change(id, () -> cancelling.onRequest(id, checked));
    }

    @Override
    public ChangeResult refund(String id, @Nullable String note) {
        Note checked = Note.of(note);
        return change(id, () -> managing.refund(id, checked));
    }

    @Override
    public ChangeResult reschedule(String id, Duration timeout) {
        Deadline deadline = new Deadline.After(Durations.requirePositive("timeout", timeout));
        return change(id, () -> managing.reschedule(id, deadline));
    }

    @Override
    public ChangeResult reschedule(String id, Instant expiresAt) {
        Deadline deadline = Deadline.at("expiresAt", expiresAt, clock.instant());
        return change(id, () -> managing.reschedule(id, deadline));
    }

    @Override
    public ChangeResult extend(String id, Duration by) {
        Duration checked = Durations.requirePositive("by", by);
        return change(id, () -> managing.extend(id, checked));
    }

    @Override
    public ChangeResult reprice(String id, long amount) {
        return reprice(id, new Money(amount, null));
    }

    @Override
    public ChangeResult reprice(String id, long amount, String currency) {
        return reprice(id, new Money(amount, currency));
    }

    @Override
    public Optional<OrderInfo> find(String id) {
        return read(id).map(ApiValues::of);
    }

    @Override
    public Duration timeLeft(String id) {
        Order order = read(id).orElseThrow(() -> new OrderNotFoundException(id)).order();
        return order.timeLeft(clock.instant());
    }

    @Override
    public void pause() {
        pauseFor(null);
    }

    @Override
    public void pause(Duration duration) {
        pauseFor(Durations.requirePositive("duration", duration));
    }

    @Override
    public void resume() {
        resumeWith(null);
    }

    @Override
    public void resume(Duration grace) {
        resumeWith(Duration.ZERO.equals(grace) ? grace : Durations.requirePositive("grace", grace));
    }

    /**
     * The caller's transaction cannot be repeated, so it must not deadlock with another instance's. Both take the ids in one order, and
     * neither has to undo an insert of many, which on MySQL leaves gaps locked.
     */
    private int adoptOneByOne(List<OrderTerms> terms) {
        int placed = 0;
        for (OrderTerms order :
                terms.stream().sorted(Comparator.comparing(OrderTerms::id)).toList()) {
            placed += managing.find(order.id()).isPresent() ? 0 : placeNew(List.of(order));
        }
        return placed;
    }

    private int placeNew(List<OrderTerms> terms) {
        return (int) placing.place(terms).stream()
                .filter(PlaceOrders.Outcome.Created.class::isInstance)
                .count();
    }

    private Optional<PlacedOrder> read(String id) {
        Ids.id("id", id);
        return transactions.read(() -> managing.find(id));
    }

    private ChangeResult reprice(String id, Money price) {
        return change(id, () -> managing.reprice(id, price));
    }

    private ChangeResult change(String id, Supplier<Optional<OrderChange>> call) {
        Refusal refusal = refusalOf(id, call);
        return refusal == null ? ChangeResult.DONE : ChangeResult.valueOf(refusal.name());
    }

    private @Nullable Refusal refusalOf(String id, Supplier<Optional<OrderChange>> call) {
        Ids.id("id", id);
        // After its transaction, no manager would flush a handler's entities or roll it back, so there the event takes
        // the outbox.
        InlineHandlers handlers = transactions.hasJustEnded() ? InlineHandlers.NONE : inline;
        Supplier<Optional<OrderChange>> outcome = transactions.write(() -> {
            InlineHandlers.Made made;
            try {
                made = handlers.make(call);
            } catch (InvalidValueException refused) {
                // Only the locked row shows that an extension goes too far. Nothing is written, so nothing need roll
                // back.
                return () -> {
                    throw refused;
                };
            }
            made.handlers().run();
            return made::change;
        });
        return outcome.get()
                .orElseThrow(() -> new OrderNotFoundException(id))
                .change()
                .refusal();
    }

    private void pauseFor(@Nullable Duration duration) {
        if (transactions.holdsConnection()) {
            transactions.write(() -> pausing.recordPause(duration, null));
        } else {
            pausing.pause(duration, null);
        }
    }

    /** The grace moves any number of orders, which is no work for a caller's transaction. */
    private void resumeWith(@Nullable Duration grace) {
        if (transactions.holdsConnection()) {
            transactions.write(() -> {
                pausing.recordResume(grace);
                return true;
            });
        } else {
            pausing.resume(grace);
        }
    }

    private List<OrderTerms> termsOf(List<NewOrder> orders) {
        String context = contexts.capture();
        return orders.stream().map(order -> termsOf(order, context)).toList();
    }

    private OrderTerms termsOf(NewOrder order, @Nullable String context) {
        Deadline deadline = null;
        if (order.timeout() != null) {
            deadline = new Deadline.After(Durations.requirePositive("timeout", order.timeout()));
        } else if (order.expiresAt() != null) {
            deadline = Deadline.at("expiresAt", order.expiresAt(), clock.instant());
        }
        return new OrderTerms(
                order.id(),
                deadline,
                new Reminders(order.reminders()),
                order.customerId(),
                new Money(order.amount(), order.currency()),
                order.metadata() == null ? null : JsonObject.of("metadata", order.metadata()),
                context);
    }
}
