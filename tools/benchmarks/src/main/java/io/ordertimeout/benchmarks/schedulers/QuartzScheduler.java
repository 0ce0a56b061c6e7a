package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** One job with a trigger for each order, in the JDBC store, unclustered and acquired in batches. */
final class QuartzScheduler implements TimeoutScheduler {
    private static final Map<String, String> SETTINGS = Map.of(
            "org.quartz.threadPool.threadCount", Integer.toString(WORKERS),
            "org.quartz.scheduler.batchTriggerAcquisitionMaxCount", Integer.toString(WORKERS),
            "org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX",
            "org.quartz.jobStore.dataSource", "shop",
            "org.quartz.jobStore.acquireTriggersWithinLock", "true",

            // Or a trigger that waits its turn would go through misfire handling first.
            "org.quartz.jobStore.misfireThreshold", "3600000");

    private final JobDetail job = JobBuilder.newJob(Cancel.class)
            .withIdentity("cancel")
            .storeDurably()
            .build();

    private final Scheduler scheduler;

    record Cancel(Consumer<String> due) implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            due.accept(context.getTrigger().getKey().getName());
        }
    }

    private record Connections(DataSource pool) implements ConnectionProvider {
        @Override
        public Connection getConnection() throws SQLException {
            return pool.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }

    QuartzScheduler(ShopOrders shop, DataSource pool, DatabaseProduct database) throws SchedulerException {
        boolean postgreSql = database == DatabaseProduct.POSTGRESQL;
        ResourceDatabasePopulator schema = new ResourceDatabasePopulator(new ClassPathResource(
                "org/quartz/impl/jdbcjobstore/tables_" + (postgreSql ? "postgres" : "mysql_innodb") + ".sql"));
        schema.setCommentPrefixes("#", "--");
        schema.execute(pool);
        DBConnectionManager.getInstance().addConnectionProvider("shop", new Connections(pool));

        Properties settings = new Properties();
        settings.putAll(SETTINGS);
        if (postgreSql) {
            settings.put("org.quartz.jobStore.driverDelegateClass", "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate");
        }
        scheduler = new StdSchedulerFactory(settings).getScheduler();
        scheduler.setJobFactory((fired, same) -> new Cancel(shop::cancel));
        scheduler.start();
    }

    @Override
    public void schedule(List<OrderToPlace> orders) throws SchedulerException {
        Set<Trigger> triggers = orders.stream()
                .map(order -> TriggerBuilder.newTrigger()
                        .withIdentity(order.id())
                        .startAt(Date.from(order.expiresAt()))
                        .build())
                .collect(Collectors.toSet());
        scheduler.scheduleJob(job, triggers, true);
    }
}
