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
import io.ordertimeout.spring.TestTime;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.seata.core.context.RootContext;
import org.apache.seata.core.model.BranchType;
import org.apache.seata.core.model.ResourceManager;
import org.apache.seata.rm.DefaultResourceManager;
import org.apache.seata.rm.datasource.DataSourceProxy;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** In a global transaction, Seata's proxy parses each statement to record how to undo it. Its server is a mock here. */
class SeataTest {
    private static final String XID = "global-1";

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

    @Test
    void aCheckoutIsABranchOfTheGlobalTransactionAndTimesOut() throws Exception {
        ResourceManager coordinator = mock(ResourceManager.class);
        when(coordinator.lockQuery(any(), any(), any(), any())).thenReturn(true);
        when(coordinator.branchRegister(any(), any(), any(), any(), any(), any()))
                .thenReturn(1L);
        // Or loading the real managers would replace the mock.
        DefaultResourceManager.get();
        DefaultResourceManager.mockResourceManager(BranchType.AT, coordinator);

        try (RunningShop running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JDBC_TEMPLATE)
                .sources(Seata.class, RunningShop.StoppedTime.class)
                .web(WebApplicationType.NONE)
                .run())) {
            RootContext.bind(XID);
            try {
                running.bean(Shop.class).checkout("global", Duration.ofMinutes(15), () -> {});
            } finally {
                RootContext.unbind();
            }

            verify(coordinator)
                    .branchRegister(any(), any(), any(), eq(XID), any(), contains("order_timeout_orders:global"));
            assertThat(running.stock()).isEqualTo(9);

            running.bean(TestTime.class).advance(Duration.ofMinutes(15));
            assertThat(running.stock()).isEqualTo(10);
        }
    }
}
