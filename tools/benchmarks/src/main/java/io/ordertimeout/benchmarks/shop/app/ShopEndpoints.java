package io.ordertimeout.benchmarks.shop.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.http.LoopbackServer;
import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.schedulers.TimeoutScheduler;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.extensions.ShopExtension;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.List;
import org.apache.hc.core5.http.HttpRequest;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.transaction.support.TransactionTemplate;

/** How the benchmark drives the shop. Placing and the probe look like the jar's, so that one client serves both. */
public record ShopEndpoints(
        ShopOrders orders,
        TimeoutScheduler scheduler,
        CommitLog commits,
        TransactionTemplate transaction,
        HikariDataSource pool,
        ObjectProvider<ShopExtension> extension)
        implements LoopbackServer.Handler {
    public static final int CHECKOUT_THREADS = 32;

    @Override
    public String handle(HttpRequest request, byte[] body) throws Exception {
        String[] pathAndValue = request.getPath().split("=", -1);
        return switch (pathAndValue[0]) {
            case "/v1/orders/batch" -> place(RequestBodies.parseBatch(body));
            case "/checkouts" -> checkOut(RequestBodies.parseBatch(body));
            case "/probe?lullMillis" -> commits.drain(Long.parseLong(pathAndValue[1]));
            default -> extension.getObject().answer(request.getPath(), new String(body, UTF_8));
        };
    }

    /** The shop's rows are committed first, since an order may be due at once. */
    private String place(List<OrderToPlace> batch) throws Exception {
        try {
            orders.insert(batch);
        } catch (PessimisticLockingFailureException deadlock) {
            // A deadlock with the shop's own cancellations. At REPEATABLE READ, an update of many random ids scans
            // a small table and locks the gaps. This insert is not timed, so it is simply repeated.
            return place(batch);
        }
        scheduler.schedule(batch);
        return "";
    }

    /** One transaction for each order. Returns their rate. */
    private String checkOut(List<OrderToPlace> batch) {
        // The variants' pools differ, and here each thread must have a connection.
        pool.setMaximumPoolSize(CHECKOUT_THREADS + TimeoutScheduler.SPARE_CONNECTIONS);
        return Double.toString(Throughput.perSecond(
                CHECKOUT_THREADS,
                batch.stream(),
                order -> transaction.executeWithoutResult(status -> {
                    orders.insert(List.of(order));
                    scheduler.scheduleInTransaction(order);
                })));
    }
}
