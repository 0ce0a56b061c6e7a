package io.ordertimeout.benchmarks.bare;

import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import java.time.Instant;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;

/** Spring MVC on Tomcat with no security, metrics or validation. Each call commits one statement on one row. */
@RestController
@EnableWebMvc
@ImportAutoConfiguration({TomcatServletWebServerAutoConfiguration.class, DispatcherServletAutoConfiguration.class})
public class BareEndpoint {
    /** As many as the product has for writing. */
    public static final int POOL_SIZE = 12;

    private static final String READY = "The bare endpoint is ready";

    private final JdbcTemplate sql = new JdbcTemplate(TrialStorage.pool(System.getProperty("bare.url"), POOL_SIZE));

    record Order(String id, Instant expiresAt, String customerId, long amount, String currency) {}

    record Payment(String paymentId) {}

    public static JavaProcess start(TrialStorage storage) {
        storage.sql().execute("""
                CREATE TABLE bare_orders (id %s PRIMARY KEY, expires_at BIGINT NOT NULL,
                    customer_id VARCHAR(256), amount BIGINT, currency VARCHAR(3), payment_id VARCHAR(256))""".formatted(storage.idType()));
        return new JavaProcess(
                List.of(
                        "-Dbare.url=" + storage.bareUrl(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        BareEndpoint.class.getName(),
                        "--spring.config.name=none",
                        "--spring.mvc.publish-request-handled-events=false",
                        "--server.address=127.0.0.1",
                        "--server.tomcat.max-keep-alive-requests=-1"),
                READY);
    }

    public static long paid(TrialStorage storage) {
        return storage.count("SELECT COUNT(payment_id) FROM bare_orders");
    }

    public static void main(String[] args) {
        SpringApplication.run(BareEndpoint.class, args);
        System.out.println(READY);
    }

    @PostMapping("/v1/orders")
    @ResponseStatus(HttpStatus.CREATED)
    Order place(@RequestBody Order order) {
        sql.update(
                "INSERT INTO bare_orders VALUES (?, ?, ?, ?, ?, NULL)",
                order.id(),
                order.expiresAt().toEpochMilli(),
                order.customerId(),
                order.amount(),
                order.currency());
        return order;
    }

    @PostMapping("/v1/orders/{id}/pay")
    Payment pay(@PathVariable String id, @RequestBody Payment payment) {
        sql.update(
                "UPDATE bare_orders SET payment_id = ? WHERE id = ? AND payment_id IS NULL", payment.paymentId(), id);
        return payment;
    }
}
