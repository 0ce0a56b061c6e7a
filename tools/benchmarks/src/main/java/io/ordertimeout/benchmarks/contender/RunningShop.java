package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.benchmarks.environment.Broker;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.ProbeReader;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.schedulers.TimeoutScheduler;
import io.ordertimeout.benchmarks.shop.ShopSettings;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.benchmarks.shop.app.ShopApplication;
import io.ordertimeout.benchmarks.shop.extensions.ShopExtension;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shop's process, and the jar or the broker that its variant needs. */
public final class RunningShop implements AutoCloseable {
    private final ShopVariant variant;
    private final TrialStorage storage;
    private final JavaProcess jvm;
    private final LoopbackClient http;
    private Runnable stopServer = () -> {};

    /** The shop's tables must exist. */
    public RunningShop(ShopVariant variant, TrialStorage storage) {
        this(variant, storage, List.of());
    }

    private RunningShop(ShopVariant variant, TrialStorage storage, List<String> flags) {
        this.variant = variant;
        this.storage = storage;
        int webhookPort = ServerProcess.freePort();
        String secret = Product.newSecret();
        Product.Launch jar = Product.on(storage, Product.DEFAULT_BACKEND);
        int serverPort = switch (variant) {
            case FEED -> use(jar.start());
            case WEBHOOK ->
                use(jar.posting("shop", "http://127.0.0.1:" + webhookPort, secret)
                        .start());
            case ROCKETMQ, ROCKETMQ_SINGLE -> use(Broker.rocketMq());
            case RABBITMQ -> use(Broker.rabbitMq());
            case TEXTBOOK -> {
                storage.redis().run("CONFIG", "SET", "notify-keyspace-events", "Ex");
                yield storage.redis().port();
            }
            default -> storage.redis().port();
        };
        try {
            jvm = new JavaProcess(
                    arguments(new ShopSettings(variant, storage.product(), serverPort, webhookPort, secret), flags),
                    ShopApplication.READY);
        } catch (RuntimeException | AssertionError e) {
            stopServer.run();
            throw e;
        }
        http = new LoopbackClient(jvm.port());
    }

    /** The starter with its {@code List} handler, and the extension. */
    public static RunningShop with(Class<? extends ShopExtension> extension, TrialStorage storage, String... flags) {
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("--spring.main.sources=" + extension.getName());
        return new RunningShop(ShopVariant.STARTER, storage, all);
    }

    public LoopbackClient http() {
        return http;
    }

    public void place(List<OrderToPlace> batch) {
        http.post("/v1/orders/batch", RequestBodies.batch(batch));
    }

    /** When it committed each cancellation since the last call, by the order's id. */
    public Map<String, Instant> newCommits() {
        Map<String, Instant> commits = new HashMap<>();
        new ProbeReader(http).drain(Duration.ZERO, (id, firedBy, at) -> {
            if (firedBy.equals(CommitLog.REPEAT)) {
                throw new IllegalStateException("The order " + id + " was delivered twice");
            }
            commits.put(id, at);
        });
        return commits;
    }

    public void kill() {
        jvm.kill();
    }

    public HttpContender contender() {
        return new HttpContender(http, OrderTables.ofShop(storage), !variant.usesStarter());
    }

    /** Places each order in a transaction of its own, and counts the shop's new rows and the scheduler's. */
    public Figure checkOut(List<OrderToPlace> orders) {
        long shopRows = OrderTables.ofShop(storage).pending();
        long schedulerRows = schedulerRows();
        String perSecond = http.post("/checkouts", RequestBodies.batch(orders));
        Checks.same(
                "The shop's new orders",
                orders.size(),
                OrderTables.ofShop(storage).pending() - shopRows);
        Checks.same("New deadlines", orders.size(), schedulerRows() - schedulerRows);
        return Figure.perSecond(Double.parseDouble(perSecond));
    }

    @Override
    public void close() {
        try {
            http.close();
            jvm.close();
        } finally {
            stopServer.run();
        }
    }

    private long schedulerRows() {
        return variant.usesStarter()
                ? OrderTables.ofProduct(storage).pending()
                : storage.count("SELECT COUNT(*) FROM scheduled_tasks");
    }

    private int use(Product jar) {
        stopServer = jar::close;
        return jar.jvm().port();
    }

    private int use(Broker broker) {
        stopServer = broker::close;
        return broker.port();
    }

    private List<String> arguments(ShopSettings settings, List<String> flags) {
        List<String> arguments = new ArrayList<>(List.of(
                // RocketMQ's client writes its logs there.
                "-Duser.home=" + Path.of("").toAbsolutePath(),
                "-cp",
                System.getProperty("java.class.path"),
                ShopApplication.class.getName(),
                "--spring.config.name=none",
                "--spring.main.web-application-type=none",
                "--logging.level.root=warn",
                "--spring.datasource.url=" + storage.shopUrl(),
                "--spring.datasource.username=" + DatabaseServer.USER,
                "--spring.datasource.password=" + DatabaseServer.PASSWORD));
        arguments.addAll(settings.flags());
        arguments.addAll(flags);
        if (!variant.usesStarter()) {
            arguments.addAll(List.of(
                    // Or the pool would close under the running peer, which would log errors.
                    "--spring.main.register-shutdown-hook=false",
                    "--spring.autoconfigure.exclude=" + OrderTimeoutAutoConfiguration.class.getName()));
        }
        if (variant.hasPeersPool()) {
            arguments.addAll(List.of(
                    "--spring.datasource.hikari.maximum-pool-size="
                            + (TimeoutScheduler.WORKERS + TimeoutScheduler.SPARE_CONNECTIONS),
                    "--spring.datasource.hikari.transaction-isolation=TRANSACTION_READ_COMMITTED"));
        }
        return arguments;
    }
}
