package io.ordertimeout.systemtests.testing.shop;

import com.sun.net.httpserver.HttpServer;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.transaction.support.TransactionTemplate;

/** The calls that {@link ShopProcess} makes. The JDK's server starts faster than Tomcat, which counts after each kill. */
final class ShopEndpoints implements DisposableBean {
    private final HttpServer server;

    ShopEndpoints(
            OrderTimeouts timeouts,
            Stock stock,
            TransactionTemplate transactions,
            Breakpoints breakpoints,
            @Value("${server.port}") int port)
            throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        on("/checkout/", path -> {
            transactions.executeWithoutResult(transaction -> {
                stock.reserve(path.get(0));
                timeouts.place(NewOrder.of(path.get(0)).timeout(Duration.parse(path.get(1))));
                breakpoints.reach(Breakpoint.IN_CHECKOUT);
            });
            return 204;
        });
        on("/sale/", path -> {
            Instant deadline = Instant.now().plus(Duration.parse(path.get(1)));
            timeouts.placeAll(IntStream.range(0, Integer.parseInt(path.get(0)))
                    .mapToObj(number -> NewOrder.of("sale-" + number).expiresAt(deadline))
                    .toList());
            return 204;
        });
        on("/pay/", path -> timeouts.pay(path.get(0), "payment-" + path.get(0)) == PayResult.PAID ? 204 : 409);
        on("/hold/", path -> {
            breakpoints.armAndAwait(Breakpoint.valueOf(path.get(0)));
            return 204;
        });
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        server.start();
    }

    @Override
    public void destroy() {
        server.stop(0);
    }

    /** The action takes the path's further segments, and returns the status. */
    private void on(String prefix, ToIntFunction<List<String>> action) {
        server.createContext(prefix, exchange -> {
            try (exchange) {
                String rest = exchange.getRequestURI().getPath().substring(prefix.length());
                exchange.sendResponseHeaders(statusOf(action, List.of(rest.split("/", -1))), -1);
            }
        });
    }

    private static int statusOf(ToIntFunction<List<String>> action, List<String> path) {
        try {
            return action.applyAsInt(path);
        } catch (RuntimeException e) {
            System.out.println("The call for " + path + " failed: " + e);
            return 500;
        }
    }
}
