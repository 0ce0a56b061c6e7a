package io.ordertimeout.benchmarks.schedulers;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.jdbc.JdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.MySQL8JdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** A one-time task for each order, polled by lock-and-fetch, which is db-scheduler's way for high rates. */
final class DbScheduler implements TimeoutScheduler {
    private final OneTimeTask<Void> task;
    private final SchedulerClient client;

    DbScheduler(ShopOrders shop, DataSource pool, DatabaseProduct database) {
        boolean postgreSql = database == DatabaseProduct.POSTGRESQL;
        JdbcTemplate sql = new JdbcTemplate(pool);
        sql.execute("""
                CREATE TABLE scheduled_tasks (task_name VARCHAR(100) NOT NULL, task_instance VARCHAR(100) NOT NULL,
                    task_data %1$s, execution_time %2$s NOT NULL, picked BOOLEAN NOT NULL, picked_by VARCHAR(50),
                    last_success %2$s, last_failure %2$s, consecutive_failures INT, last_heartbeat %2$s,
                    version BIGINT NOT NULL, PRIMARY KEY (task_name, task_instance))""".formatted(postgreSql ? "BYTEA" : "BLOB", postgreSql ? "TIMESTAMPTZ" : "DATETIME(6)"));
        sql.execute("CREATE INDEX execution_time_idx ON scheduled_tasks (execution_time)");
        JdbcCustomization dialect =
                postgreSql ? new PostgreSqlJdbcCustomization(false, false) : new MySQL8JdbcCustomization(true);
        task = Tasks.oneTime("cancel").execute((instance, context) -> shop.cancel(instance.getId()));
        client = SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(pool), task)
                .jdbcCustomization(dialect)
                .build();
        Scheduler.create(pool, task)
                .schedulerName(() -> "bench")
                .threads(WORKERS)
                .pollingInterval(POLLING_INTERVAL)
                .jdbcCustomization(dialect)
                .pollUsingLockAndFetch(4, 20)
                .build()
                .start();
    }

    @Override
    public void schedule(List<OrderToPlace> orders) {
        client.scheduleBatch(orders.stream()
                .<SchedulableInstance<?>>map(
                        order -> SchedulableInstance.of(task.instance(order.id()), order.expiresAt()))
                .toList());
    }

    @Override
    public void scheduleInTransaction(OrderToPlace order) {
        client.scheduleIfNotExists(task.instance(order.id()), order.expiresAt());
    }
}
