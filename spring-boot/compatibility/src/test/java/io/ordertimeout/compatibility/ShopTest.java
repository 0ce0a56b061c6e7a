package io.ordertimeout.compatibility;

import static io.ordertimeout.adapter.persistence.testing.DatabaseProduct.MARIADB;
import static io.ordertimeout.adapter.persistence.testing.DatabaseProduct.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.baomidou.dynamic.datasource.annotation.DS;
import com.baomidou.dynamic.datasource.annotation.DSTransactional;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OnTimer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

class ShopTest {
    @Nested
    class JdbcTemplateOnMariaDb extends ShopContract {
        JdbcTemplateOnMariaDb() {
            super(MARIADB, Persistence.JDBC_TEMPLATE, Pool.HIKARI);
        }
    }

    @Nested
    class JdbcTemplateOnPgBouncer extends ShopContract {
        JdbcTemplateOnPgBouncer() {
            super(POSTGRESQL, Persistence.JDBC_TEMPLATE, Pool.PGBOUNCER);
        }
    }

    @Nested
    class MyBatisPlusOnDruidAndMariaDb extends ShopContract {
        MyBatisPlusOnDruidAndMariaDb() {
            super(MARIADB, Persistence.MYBATIS_PLUS, Pool.DRUID);
        }
    }

    @Nested
    class MyBatisPlusOnDruidAndPostgreSql extends ShopContract {
        MyBatisPlusOnDruidAndPostgreSql() {
            super(POSTGRESQL, Persistence.MYBATIS_PLUS, Pool.DRUID);
        }
    }

    @Nested
    class MyBatisPlusOnDynamicDataSource extends ShopContract {
        MyBatisPlusOnDynamicDataSource() {
            super(MARIADB, Persistence.MYBATIS_PLUS, Pool.DYNAMIC_DATASOURCE, Warehouse.class);
        }

        @Test
        void aHandlerMayNameThePrimary() {
            timers.set("restock", "tea", TIMEOUT);
            time.advance(TIMEOUT);

            assertThat(running.stock()).isEqualTo(6);
        }

        @Test
        void aCheckoutInDsTransactionalRollsBackWhole() {
            assertThatThrownBy(() -> running.bean(Warehouse.class).takeOneAnd(() -> {
                        timeouts.place(NewOrder.of("ds-declined"));
                        throw new IllegalStateException("No such address");
                    }))
                    .hasMessage("No such address");

            assertThat(timeouts.find("ds-declined")).isEmpty();
            assertThat(running.stock()).isEqualTo(5);
        }

        @Test
        void aCheckoutInDsTransactionalTimesOut() {
            running.bean(Warehouse.class).takeOneAnd(() -> timeouts.place(NewOrder.of("ds-unpaid")));
            assertThat(running.stock()).isEqualTo(4);

            time.advance(TIMEOUT);
            assertThat(running.stock()).isEqualTo(5);
        }
    }

    @Nested
    class JpaOnMariaDb extends ShopContract {
        JpaOnMariaDb() {
            super(MARIADB, Persistence.JPA, Pool.HIKARI);
        }
    }

    @Nested
    class JpaOnPostgreSql extends ShopContract {
        JpaOnPostgreSql() {
            super(POSTGRESQL, Persistence.JPA, Pool.HIKARI, Audit.class);
        }

        @Test
        void aHandlerRunsAtTheIsolationThatItAsksFor() {
            timers.set("audit", "tea", TIMEOUT);
            time.advance(TIMEOUT);

            assertThat(running.bean(Audit.class).isolations()).containsExactly("serializable");
        }
    }

    static class Warehouse {
        private final JdbcTemplate sql;

        Warehouse(JdbcTemplate sql) {
            this.sql = sql;
        }

        @DSTransactional
        public void takeOneAnd(Runnable lastStep) {
            sql.update("UPDATE stock SET quantity = quantity - 1");
            lastStep.run();
        }

        @DS("master")
        @OnTimer("restock")
        public void restock(String sku) {
            sql.update("UPDATE stock SET quantity = quantity + 1 WHERE sku = ?", sku);
        }
    }

    static class Audit {
        private final JdbcTemplate sql;
        private final List<String> isolations = new CopyOnWriteArrayList<>();

        Audit(JdbcTemplate sql) {
            this.sql = sql;
        }

        @Transactional(isolation = Isolation.SERIALIZABLE)
        @OnTimer("audit")
        public void audit(String sku) {
            isolations.add(sql.queryForObject("SHOW transaction_isolation", String.class));
        }

        public List<String> isolations() {
            return isolations;
        }
    }
}
