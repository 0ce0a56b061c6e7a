package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.spring.testing.Concurrently;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The database's address moves to another server, while the old one keeps its connections and goes on answering. */
@Tag("slow")
class DatabaseFailoverIT {
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void everyConnectionFollows(DatabaseProduct product) {
        try (DatabaseServer old = product.start();
                DatabaseServer promoted = product.start();
                TcpProxy address = TcpProxy.to(old.port());
                Service service = new Service()) {
            String schema = promoted.newSchema();
            try (SqlStores stores = TestDatabase.open(promoted.settings(schema))) {
                stores.orders()
                        .addIfAbsent(List.of(
                                SampleOrders.placed("only-there", stores.clock().instant(), Duration.ofHours(1))));
            }
            Api api = service.on(old, old.newSchema(), address.port()).start().api();
            assertThat(statusesOfManyReads(api)).containsOnly(404);

            address.redirect(promoted.port());

            await().atMost(Duration.ofSeconds(30))
                    .until(() -> api.get("/v1/orders/only-there").status() == 200);
            assertThat(statusesOfManyReads(api)).containsOnly(200);
            Concurrently.run(50, 8, i -> api.place("after-" + i, "1h"));
            assertThat(promoted.sql(schema).queryForObject("SELECT COUNT(*) FROM order_timeout_orders_view", int.class))
                    .isEqualTo(51);
        }
    }

    private static List<Integer> statusesOfManyReads(Api api) {
        return Concurrently.run(100, 8, i -> api.get("/v1/orders/only-there").status());
    }
}
