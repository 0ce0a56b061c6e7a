package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real cluster of one node. Only some releases refuse named locks, so a proxy spoils that statement in their place. */
@Tag("slow")
class GaleraTest {
    @Test
    void manyInstancesStartAtOnceWithoutANamedLock() {
        try (MariaDbServer server = MariaDbServer.start(
                        "--wsrep-on",
                        "--wsrep-provider=/usr/lib/galera/libgalera_smm.so",
                        "--wsrep-cluster-address=gcomm://",
                        "--wsrep-node-address=127.0.0.1",
                        "--wsrep-provider-options=gcache.size=8M;gmcast.listen_addr=tcp://127.0.0.1:"
                                + ServerProcess.freePort(),
                        "--binlog-format=ROW",
                        "--innodb-autoinc-lock-mode=2");
                TcpProxy proxy = TcpProxy.to(server.port())) {
            String schema = await().ignoreExceptions().until(server::newSchema, Objects::nonNull);
            proxy.replace("SELECT GET_LOCK", "SELECT,GET_LOCK");
            DatabaseSettings settings = DatabaseSettings.server(
                    server.url(schema, proxy.port()) + "?sslMode=DISABLED",
                    DatabaseServer.USER,
                    DatabaseServer.PASSWORD);

            StoreTest.together(4, n -> {
                try (SqlStores stores = TestDatabase.open(settings)) {
                    stores.orders()
                            .addIfAbsent(List.of(
                                    SampleOrders.placed("A" + n, stores.clock().instant(), Duration.ZERO)));
                    stores.orders().changeSkippingLocked(List.of("A" + n), StoreTest.TIME_OUT);
                }
            });

            assertThat(server.sql(schema).queryForList("SELECT status FROM order_timeout_orders_view", String.class))
                    .hasSize(4)
                    .containsOnly("CANCELLED");
            assertThat(server.sql(schema).queryForList("SHOW TABLES", String.class))
                    .contains("order_timeout_schema_lock");
        }
    }
}
