package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.TestTime;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.seata.core.context.RootContext;
import org.apache.seata.core.model.BranchType;
import org.apache.seata.core.model.ResourceManager;
import org.apache.seata.rm.DefaultResourceManager;
import org.apache.seata.rm.datasource.DataSourceProxy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** In a global transaction, Seata's proxy parses each statement to record how to undo it. Its server is a mock here. */
class SeataTest {
    private static final String XID = "global-1";
    private static final Duration TIMEOUT = Duration.ofMinutes(15);
    private static final ResourceManager COORDINATOR = mock(ResourceManager.class);
    private static RunningShop running;

    static class Seata {
        @Bean
        DataSource dataSource() {
            DatabaseServer server = DatabaseProduct.MARIADB.shared();
            String schema = server.newSchema();
            server.execute(schema, "CREATE TABLE stock (sku VARCHAR(20) PRIMARY KEY, quantity INT NOT NULL)");
            server.execute(schema, "INSERT INTO stock VALUES ('tea', 10)");
            server.execute(schema, """
                    CREATE TABLE undo_log (branch_id BIGINT, xid VARCHAR(128), context VARCHAR(128), rollback_info LONGBLOB,
                                           log_status INT, log_created DATETIME(6), log_modified DATETIME(6))""");
            return new DataSourceProxy(
                    new DriverManagerDataSource(server.url(schema), DatabaseServer.USER, DatabaseServer.PASSWORD));
        }
    }

    @BeforeAll
    static void start() throws Exception {
        when(COORDINATOR.lockQuery(any(), any(), any(), any())).thenReturn(true);
        when(COORDINATOR.branchRegister(any(), any(), any(), any(), any(), any()))
                .thenReturn(1L);
        // Or loading the real managers would replace the mock.
        DefaultResourceManager.get();
        DefaultResourceManager.mockResourceManager(BranchType.AT, COORDINATOR);
        running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JDBC_TEMPLATE)
                .sources(Seata.class, RunningShop.StoppedTime.class)
                .web(WebApplicationType.NONE)
                .run());
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @Test
    void aCheckoutIsABranchOfTheGlobalTransactionAndTimesOut() throws Exception {
        inGlobalTransaction(() -> running.bean(Shop.class).checkout("unpaid", TIMEOUT, () -> {}));

        verifyBranchWith("order_timeout_orders:unpaid");
        assertThat(running.stock()).isEqualTo(9);

        running.bean(TestTime.class).advance(TIMEOUT);
        assertThat(running.stock()).isEqualTo(10);
    }

    @Test
    void soAreAPaymentAndATimer() throws Exception {
        OrderTimeouts timeouts = running.bean(OrderTimeouts.class);
        timeouts.place(NewOrder.of("paid"));

        inGlobalTransaction(() -> {
            assertThat(timeouts.pay("paid", "P1")).isEqualTo(PayResult.PAID);
            running.bean(Timers.class).set("review", "A1", Duration.ofDays(7));
        });

        verifyBranchWith("order_timeout_orders:paid");
        verifyBranchWith("order_timeout_timers:review/A1");
    }

    @Test
    void soIsARefund() throws Exception {
        OrderTimeouts timeouts = running.bean(OrderTimeouts.class);
        timeouts.place(NewOrder.of("refunded"));
        timeouts.pay("refunded", "P2");

        inGlobalTransaction(
                () -> assertThat(timeouts.refund("refunded", "out of stock")).isEqualTo(ChangeResult.DONE));

        verifyBranchWith("order_timeout_orders:refunded");
    }

    private static void inGlobalTransaction(Runnable work) {
        RootContext.bind(XID);
        try {
            work.run();
        } finally {
            RootContext.unbind();
        }
    }

    private static void verifyBranchWith(String lockedRow) throws Exception {
        verify(COORDINATOR).branchRegister(any(), any(), any(), eq(XID), any(), contains(lockedRow));
    }
}
