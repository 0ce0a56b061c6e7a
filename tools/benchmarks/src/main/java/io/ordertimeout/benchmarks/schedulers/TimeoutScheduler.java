package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopSettings;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.variant.BatchedCron;
import io.ordertimeout.spring.OrderTimeouts;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.context.ApplicationContext;

/** Keeps the deadlines, and has the shop cancel each order that falls due. It runs until the shop's process ends. */
public interface TimeoutScheduler {
    /** Threads of a peer that commits each order apart. */
    int WORKERS = 16;

    /** Threads of a scheduler that commits in batches. */
    int BATCH_WORKERS = BatchedCron.THREADS;

    int BATCH_SIZE = BatchedCron.BATCH_SIZE;

    /** Connections beyond one for each worker, for polling and placing. */
    int SPARE_CONNECTIONS = 4;

    Duration POLLING_INTERVAL = BatchedCron.INTERVAL;

    void schedule(List<OrderToPlace> orders) throws Exception;

    default void scheduleInTransaction(OrderToPlace order) {
        throw new UnsupportedOperationException("It cannot join the shop's transaction");
    }

    static long millisUntilDue(OrderToPlace order) {
        return Math.max(0, order.expiresAt().toEpochMilli() - System.currentTimeMillis());
    }

    static TimeoutScheduler start(ShopSettings settings, ShopOrders shop, ApplicationContext beans) throws Exception {
        DataSource pool = beans.getBean(DataSource.class);
        int port = settings.serverPort();
        return switch (settings.variant()) {
            case STARTER -> new StarterScheduler.WithListHandler(shop, beans.getBean(OrderTimeouts.class));
            case STARTER_SINGLE, STARTER_SINGLE_20 ->
                new StarterScheduler.WithSingleHandler(shop, beans.getBean(OrderTimeouts.class));
            case FEED -> new FeedScheduler(shop, port);
            case WEBHOOK -> new WebhookScheduler(shop, settings);
            case ROCKETMQ -> new RocketMqScheduler(shop, port, BATCH_SIZE, BATCH_WORKERS);
            case ROCKETMQ_SINGLE -> new RocketMqScheduler(shop, port, 1, WORKERS);
            case RABBITMQ -> new RabbitMqScheduler(shop, port);
            case CRON -> new CronScheduler(shop);
            case DB_SCHEDULER -> new DbScheduler(shop, pool, settings.database());
            case JOBRUNR -> new JobRunrScheduler(shop, pool);
            case QUARTZ -> new QuartzScheduler(shop, pool, settings.database());
            case REDISSON -> new RedissonScheduler(shop, port);
            case TEXTBOOK -> new KeyspaceScheduler(shop, port);
        };
    }
}
