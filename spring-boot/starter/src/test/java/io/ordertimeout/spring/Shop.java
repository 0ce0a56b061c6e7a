package io.ordertimeout.spring;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.UseCases;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A Spring Boot application with the starter, on a schema of its own that has the table {@code stock}. */
record Shop(ConfigurableApplicationContext context) implements AutoCloseable {

    static final Duration HOUR = Duration.ofHours(1);
    static final Duration SOON = Duration.ofMillis(50);

    @EnableAutoConfiguration
    static class Application {}

    /** The settings that lead to one schema. */
    record Schema(String url) {

        static Schema on(DatabaseProduct product) {
            DatabaseServer server = product.shared();
            return new Schema(server.url(server.newSchema()));
        }

        static Schema inMemory() {
            return new Schema("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
        }

        @Override
        public String toString() {
            return url.replaceFirst(":(//|mem).*", "");
        }
    }

    /** For a {@code @MethodSource}: a new schema on each server under test. */
    static Stream<Schema> servers() {
        return DatabaseProduct.underTest().stream().map(Schema::on);
    }

    /** The same, and H2 in its default mode. */
    static Stream<Schema> all() {
        return Stream.concat(servers(), Stream.of(Schema.inMemory()));
    }

    static Shop start(Schema schema, List<Class<?>> beans, String... settings) {
        return start(Application.class, schema, beans, settings);
    }

    static Shop start(Class<?> mainClass, Schema schema, List<Class<?>> beans, String... settings) {
        Shop shop = new Shop(new SpringApplicationBuilder(mainClass)
                .sources(beans.toArray(Class<?>[]::new))
                .properties(
                        "spring.main.banner-mode=off",
                        "logging.level.io.ordertimeout=info",
                        "spring.application.name=shop",
                        "spring.datasource.url=" + schema.url(),
                        "spring.datasource.username=" + DatabaseServer.USER,
                        "spring.datasource.password=" + DatabaseServer.PASSWORD)
                .properties(settings)
                .registerShutdownHook(false)
                .run());
        // In a transaction, for pools without auto-commit. Not the shop's own manager: it may have two.
        new TransactionTemplate(new JdbcTransactionManager(shop.sql().getDataSource()))
                .executeWithoutResult(
                        status -> shop.sql()
                                .execute(
                                        "CREATE TABLE IF NOT EXISTS stock (id VARCHAR(64) PRIMARY KEY, returned INT NOT NULL)"));
        return shop;
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    OrderTimeoutEngine engine() {
        return bean(OrderTimeoutEngine.class);
    }

    UseCases useCases() {
        return engine().useCases();
    }

    OrderTimeouts timeouts() {
        return bean(OrderTimeouts.class);
    }

    Timers timers() {
        return bean(Timers.class);
    }

    JdbcTemplate sql() {
        return bean(JdbcTemplate.class);
    }

    TransactionTemplate transactions() {
        return new TransactionTemplate(bean(PlatformTransactionManager.class));
    }

    void inTransaction(Runnable work) {
        transactions().executeWithoutResult(status -> work.run());
    }

    void checkout(NewOrder order) {
        inTransaction(() -> {
            sql().update("INSERT INTO stock VALUES (?, 0)", order.id());
            timeouts().place(order);
        });
    }

    long count(String from) {
        return sql().queryForObject("SELECT COUNT(*) FROM " + from, Long.class);
    }

    OrderInfo.Status statusOf(String id) {
        return timeouts().find(id).orElseThrow().status();
    }

    List<String> healthCodes() {
        return useCases().readStatus().issues().stream().map(HealthIssue::code).toList();
    }

    /** Runs each task on a thread of its own, and fails if one does. */
    static void inParallel(int threads, IntConsumer task) {
        CompletableFuture.allOf(IntStream.range(0, threads)
                        .mapToObj(n -> elsewhere(() -> task.accept(n)))
                        .toArray(CompletableFuture<?>[]::new))
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
    }

    static CompletableFuture<Void> elsewhere(Runnable task) {
        return CompletableFuture.runAsync(task, work -> new Thread(work).start());
    }

    @Override
    public void close() {
        context.close();
    }
}
