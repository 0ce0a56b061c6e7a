package io.ordertimeout.compatibility;

import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OnOrderEvent;
import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OnOrderReminder;
import io.ordertimeout.spring.OnRefundRequired;
import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.OrderEvent;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.RefundEvent;
import io.ordertimeout.spring.TimerEvent;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.transaction.annotation.Transactional;

public class Shop {
    public record Review(String product) {}

    private final OrderTimeouts timeouts;
    private final Timers timers;
    private final Persistence persistence;
    private final BeanFactory beans;
    private final List<String> calls = new CopyOnWriteArrayList<>();

    Shop(
            OrderTimeouts timeouts,
            Timers timers,
            @Value("${shop.persistence}") Persistence persistence,
            BeanFactory beans) {
        this.timeouts = timeouts;
        this.timers = timers;
        this.persistence = persistence;
        this.beans = beans;
    }

    @Transactional
    public void checkout(String id, Duration timeout, Runnable lastStep) {
        persistence.addStock(beans, -1);
        timeouts.place(NewOrder.of(id).timeout(timeout).amount(500, "CNY"));
        lastStep.run();
    }

    @OnOrderCancelled
    public void cancelled(List<String> ids) {
        ids.forEach(id -> calls.add("cancelled " + id));
        persistence.addStock(beans, ids.size());
    }

    @OnOrderPaid
    public void paid(OrderEvent event) {
        timers.set("review", event.orderId(), Duration.ofDays(7), new Review("tea"));
    }

    @OnOrderReminder
    public void remind(String id) {
        calls.add("reminder " + id);
    }

    @OnRefundRequired
    public void refund(RefundEvent refund) {
        calls.add("refund " + refund.paymentId());
    }

    @OnOrderEvent
    public void changed(List<OrderEvent> events) {
        events.stream()
                .filter(event ->
                        event.type() == OrderEvent.Type.RESCHEDULED || event.type() == OrderEvent.Type.REPRICED)
                .forEach(event -> calls.add(event.type() + " " + event.orderId()));
    }

    @OnTimer("review")
    public void askForReview(TimerEvent event) {
        calls.add("review " + event.key() + " "
                + event.timer().payloadAs(Review.class).product());
    }

    /** Those that rolled back too. */
    public List<String> calls() {
        return calls;
    }
}
