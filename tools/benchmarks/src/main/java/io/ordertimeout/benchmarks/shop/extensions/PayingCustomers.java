package io.ordertimeout.benchmarks.shop.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OrderTimeouts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/** Places orders of which seven in ten are paid, and gives the shop a handler for those. */
public record PayingCustomers(OrderTimeouts timeouts, ShopOrders shop, JdbcTemplate sql) implements ShopExtension {
    /** Takes a batch of orders, and returns once those that will be paid are. The others keep their deadlines. */
    public static final String SALES = "/sales";

    private static final int PAYING_THREADS = 4;
    private static final int CUSTOMERS = 10_000;
    private static final Duration TIME_TO_PAY = Duration.ofMinutes(15);

    /** Whether the order at that index of a batch is paid. */
    public static boolean pays(int index) {
        return index % 10 < 7;
    }

    @OnOrderPaid
    public void paid(String id) {
        sql.update("INSERT INTO shop_events (order_id) VALUES (?)", id);
    }

    @Override
    public String answer(String path, String body) {
        List<OrderToPlace> batch = RequestBodies.parseBatch(body.getBytes(UTF_8));
        shop.insert(batch);
        timeouts.placeAll(IntStream.range(0, batch.size())
                .mapToObj(n -> newOrder(batch.get(n), pays(n)))
                .toList());
        Throughput.perSecond(
                PAYING_THREADS,
                IntStream.range(0, batch.size())
                        .filter(PayingCustomers::pays)
                        .mapToObj(n -> batch.get(n).id()),
                id -> timeouts.pay(id, "pi_" + id, RequestBodies.AMOUNT));
        return "";
    }

    /** The customers differ, since PostgreSQL stores an index's equal keys only once. */
    private static NewOrder newOrder(OrderToPlace order, boolean paid) {
        return NewOrder.of(order.id())
                .expiresAt(paid ? order.expiresAt().plus(TIME_TO_PAY) : order.expiresAt())
                .customerId("u" + ThreadLocalRandom.current().nextInt(CUSTOMERS, 2 * CUSTOMERS))
                .amount(RequestBodies.AMOUNT, RequestBodies.CURRENCY)
                .metadata(order.metadata());
    }
}
