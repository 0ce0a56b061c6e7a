package io.ordertimeout.systemtests.soak;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseAdmin;
import io.ordertimeout.adapter.persistence.testing.ReplicatedDatabase;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.systemtests.testing.Service;
import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import io.ordertimeout.systemtests.testing.shop.ShopTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Three instances, one on each backend, with their database and its replica, Redis and webhook receiver. In a
 * {@link Rollout} they start with the old settings, and restart with the new. A shop with the starter shares the database.
 */
final class Deployment implements AutoCloseable {
    static final List<Backend> BACKENDS = List.of(Backend.REDIS, Backend.DELAY_QUEUE, Backend.POLLING);
    static final int INSTANCES = BACKENDS.size();

    /** Every order names its own timeout, so this only caps the grace after a pause. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

    private static final String RETRY_DELAYS = "1s,1s,2s,2s,5s,5s,5s,10s,10s,10s,10s,10s";

    final ReplicatedDatabase database;
    final RedisServer redis = RedisServer.start();
    final FaultProxy toRedis = new FaultProxy(redis.port());
    final Receiver receiver = Receiver.start();
    final PaymentGateway gateway = new PaymentGateway();
    /** One for each instance, and then the shop's. */
    final List<FaultProxy> toDatabase = new ArrayList<>();

    final List<Service> instances = new ArrayList<>();
    final ShopProcess shop;

    private final boolean rollout;

    Deployment(RunPlan plan) {
        rollout = plan.rollout();
        database = new ReplicatedDatabase(plan.database());
        for (int i = 0; i < INSTANCES; i++) {
            FaultProxy proxy = new FaultProxy(database.primary().port());
            toDatabase.add(proxy);
            instances.add(new Service()
                    .on(database.primary(), database.schema(), proxy.port())
                    .flag("spring.datasource.username", DatabaseAdmin.USER)
                    .set("default-timeout", DEFAULT_TIMEOUT)
                    .set("backend", BACKENDS.get(i).label())
                    .set("redis.url", "redis://127.0.0.1:" + toRedis.port())
                    .set("webhooks.shop.url", receiver.url())
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .set("webhooks.shop.retry-delays", RETRY_DELAYS));
        }
        if (rollout) {
            instances.forEach(instance -> instance.set("webhooks.shop.types", Rollout.OLD_FILTER));
        }
        FaultProxy proxy = new FaultProxy(database.primary().port());
        toDatabase.add(proxy);
        ShopTables.create(sql());
        shop = new ShopProcess(database.primary(), database.schema(), proxy.port(), DatabaseAdmin.USER)
                // A commit for each order would fall behind the soak's traffic.
                .flag("shop.coupons.enabled", false)
                .flag("order-timeout.default-timeout", DEFAULT_TIMEOUT)
                .flag("order-timeout.handlers.retry-delays", RETRY_DELAYS);
    }

    /** On the server that takes writes now. */
    ShopTables shopTables() {
        return new ShopTables(sql());
    }

    /** All at once, on the empty schema. */
    void start() {
        instances.forEach(Service::launch);
        shop.launch();
        instances.forEach(Service::awaitReady);
        shop.awaitReady();
    }

    /** Promotes the replica, and leads new connections to it. */
    void switchToReplica() {
        database.switchToReplica();
        toDatabase.forEach(proxy -> proxy.redirect(database.primary().port()));
    }

    /** As a supervisor would: with the newest settings, and a start that finds no database ends and is tried again. */
    void restart(Service instance) {
        if (rollout) {
            instance.unset("webhooks.shop.types")
                    .set("payment-check.url", gateway.url())
                    .set("payment-check.secret", Receiver.SECRET);
        }
        instance.launch();
        await().atMost(Duration.ofMinutes(5)).until(() -> {
            if (!instance.process().isAlive()) {
                instance.close();
                instance.launch();
            }
            return instance.process().log().contains("order-timeout is ready");
        });
    }

    /** Waits until a payment check is required on the database, and returns the last time at which it surely was not. */
    long awaitCheckRequired() {
        JdbcTemplate sql = sql();
        long notYetAt = 0;
        while (true) {
            long lookedAt = System.currentTimeMillis();
            // A table, since no view or call shows this.
            if (sql.queryForObject("SELECT COUNT(*) FROM order_timeout_payment_checks", int.class) > 0) {
                return notYetAt;
            }
            notYetAt = lookedAt;
            Sleep.millis(250);
        }
    }

    void restartShop() {
        shop.launch();
        await().atMost(Duration.ofMinutes(5)).until(() -> {
            if (!shop.process().isAlive()) {
                shop.close();
                shop.launch();
            }
            return shop.isReady();
        });
    }

    private JdbcTemplate sql() {
        return TestDatabase.sql(database.userSettings());
    }

    @Override
    public void close() {
        shop.close();
        instances.forEach(Service::close);
        toDatabase.forEach(FaultProxy::close);
        toRedis.close();
        receiver.close();
        gateway.close();
        redis.close();
        database.close();
    }
}
