package io.ordertimeout.benchmarks.shop.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.schedulers.NewOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OnRefundRequired;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.RefundEvent;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Each path takes a batch of orders, calls the starter for them, and gives each call's nanoseconds on a line. */
public class TimedCalls implements ShopExtension {
    public static final String PAY = "/pay";
    public static final String PAY_THEN_WRITE = "/pay-then-write";
    public static final String PAY_WITH_METADATA = "/pay-with-metadata";
    public static final String CANCEL = "/cancel";
    public static final String REFUND = "/refund";
    public static final String TIME_LEFT = "/time-left";
    /** One call for the whole batch, as is {@link #ADOPT_KNOWN}. */
    public static final String ADOPT_NEW = "/adopt-new";

    public static final String ADOPT_KNOWN = "/adopt-known";

    private final OrderTimeouts timeouts;
    private final JdbcTemplate sql;
    private final TransactionTemplate transaction;

    TimedCalls(OrderTimeouts timeouts, JdbcTemplate sql, TransactionTemplate transaction) {
        this.timeouts = timeouts;
        this.sql = sql;
        this.transaction = transaction;
    }

    @Override
    public String answer(String path, String body) {
        List<OrderToPlace> orders = RequestBodies.parseBatch(body.getBytes(UTF_8));
        return switch (path) {
            case PAY -> timeEach(orders, id -> timeouts.pay(id, payment(id)));
            case PAY_THEN_WRITE -> timeEach(orders, this::payThenWrite);
            case PAY_WITH_METADATA ->
                timeEach(orders, id -> timeouts.pay(id, payment(id).metadata(RequestBodies.PAYMENT_METADATA)));
            case CANCEL -> timeEach(orders, id -> timeouts.cancel(id, RequestBodies.NOTE));
            case REFUND -> timeEach(orders, id -> timeouts.refund(id, RequestBodies.NOTE));
            case TIME_LEFT -> timeEach(orders, this::requireTimeLeft);
            case ADOPT_NEW -> timeAdoption(orders, orders.size());
            case ADOPT_KNOWN -> timeAdoption(orders, 0);
            default -> throw new IllegalArgumentException(path);
        };
    }

    /** Without a handler, each refund would log an error and skip the outbox. */
    @OnRefundRequired
    public void refund(RefundEvent refund) {
        insertEvent(refund.orderId());
    }

    /** The shop's own write. */
    final void insertEvent(String id) {
        sql.update("INSERT INTO shop_events (order_id) VALUES (?)", id);
    }

    private void payThenWrite(String id) {
        transaction.executeWithoutResult(status -> {
            timeouts.pay(id, payment(id));
            insertEvent(id);
        });
    }

    private void requireTimeLeft(String id) {
        if (timeouts.timeLeft(id).isZero()) {
            throw new IllegalStateException("The pending order " + id + " has no time left");
        }
    }

    private String timeAdoption(List<OrderToPlace> orders, int unknown) {
        List<NewOrder> adopted = NewOrders.of(orders);
        return time(() -> Checks.same("Adopted orders", unknown, timeouts.adopt(adopted)));
    }

    private static NewPayment payment(String id) {
        return NewPayment.of("pi_" + id).amount(RequestBodies.AMOUNT, RequestBodies.CURRENCY);
    }

    private static String timeEach(List<OrderToPlace> orders, Consumer<String> call) {
        return orders.stream().map(order -> time(() -> call.accept(order.id()))).collect(joining("\n"));
    }

    private static String time(Runnable call) {
        long began = System.nanoTime();
        call.run();
        return Long.toString(System.nanoTime() - began);
    }
}
