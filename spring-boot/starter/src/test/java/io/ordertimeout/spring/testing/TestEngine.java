package io.ordertimeout.spring.testing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.UseCases;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** The engine as the jar wires it, but without the API, and with shorthands for what tests do to it. */
public class TestEngine implements AutoCloseable {
    private final DatabaseSettings database;
    private final Consumer<GenericApplicationContext> clients;
    private final Map<String, Object> settings = new HashMap<>();
    private AnnotationConfigApplicationContext context;

    /** For one that has no webhook and no payment check. */
    public TestEngine(DatabaseSettings database) {
        this(database, context -> {});
    }

    /** {@code clients} registers the beans that call webhooks and the payment check. */
    public TestEngine(DatabaseSettings database, Consumer<GenericApplicationContext> clients) {
        this.database = database;
        this.clients = clients;
    }

    /** On MariaDB, with these options at the end of its URL. */
    public static DatabaseSettings newSchema(String urlOptions) {
        return MariaDbServer.shared().settings(MariaDbServer.shared().newSchema() + urlOptions);
    }

    public static ConditionFactory eventually() {
        return Awaitility.await().atMost(ofSeconds(60)).pollInterval(ofMillis(25));
    }

    public TestEngine set(String name, Object value) {
        settings.put("order-timeout." + name, value.toString());
        return this;
    }

    /** Removes a setting, or a whole section. */
    public TestEngine unset(String name) {
        settings.keySet().removeIf(key -> key.startsWith("order-timeout." + name));
        return this;
    }

    public TestEngine webhook(String name, URI url, String secret) {
        return set("webhooks." + name + ".url", url).set("webhooks." + name + ".secret", secret);
    }

    public TestEngine paymentCheck(URI url, String secret) {
        return set("payment-check.url", url).set("payment-check.secret", secret);
    }

    /** For the first time, or again after {@link #close}. */
    public TestEngine start() {
        context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", Map.copyOf(settings)));
        context.registerBean(DatabaseAccess.class, database::connect);
        context.registerBean(
                PlatformTransactionManager.class,
                () -> new JdbcTransactionManager(
                        context.getBean(DatabaseAccess.class).dataSource()));
        clients.accept(context);
        context.register(OrderTimeoutAutoConfiguration.class);
        context.refresh();
        return this;
    }

    /** Starts another with the same settings and database. */
    public TestEngine startSecondInstance() {
        TestEngine second = withOtherSettings();
        second.settings.putAll(settings);
        return second.start();
    }

    /** Another on the same database, not started yet, with no settings. */
    public TestEngine withOtherSettings() {
        return new TestEngine(database, clients);
    }

    @Override
    public void close() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    public Clock clock() {
        return context.getBean(OrderTimeoutEngine.class).clock();
    }

    public UseCases useCases() {
        return context.getBean(OrderTimeoutEngine.class).useCases();
    }

    public void execute(String sql) {
        TestDatabase.sql(database).execute(sql);
    }

    public List<String> healthIssues() {
        return useCases().readStatus().issues().stream().map(HealthIssue::code).toList();
    }

    public Order place(String id, Duration timeout, Duration... remindBefore) {
        useCases().placeOrders().place(List.of(SampleOrders.terms(id, timeout, remindBefore)));
        return order(id);
    }

    /** Places {@code <prefix>0} to {@code <prefix><count - 1>}, due at once. */
    public void placeDue(String prefix, int count) {
        useCases()
                .placeOrders()
                .place(IntStream.range(0, count)
                        .mapToObj(n -> SampleOrders.terms(prefix + n, ofMillis(1)))
                        .toList());
    }

    public Change<Order> pay(String id, String paymentId) {
        return useCases()
                .manageOrders()
                .pay(id, new Payment(paymentId))
                .orElseThrow()
                .change();
    }

    public Change<Order> move(String id, Duration timeout) {
        return useCases()
                .manageOrders()
                .reschedule(id, new Deadline.After(timeout))
                .orElseThrow()
                .change();
    }

    public void setTimer(String kind, String key, Duration delay) {
        useCases()
                .manageTimers()
                .set(new TimerId(kind, key), new Deadline.After(delay), new JsonObject("{\"for\":\"" + key + "\"}"));
    }

    /** Returns once a timer set this far ahead has fired: what was due before it has had its chance. */
    public void letPass(Duration time) {
        setTimer("clock", "tick", time);
        eventually()
                .until(() -> useCases()
                                .manageTimers()
                                .find(new TimerId("clock", "tick"))
                                .orElseThrow()
                                .status()
                        == TimerStatus.FIRED);
    }

    public boolean knows(String id) {
        return useCases().manageOrders().find(id).isPresent();
    }

    public Order order(String id) {
        return useCases().manageOrders().find(id).orElseThrow().order();
    }

    public Order awaitStatus(String id, OrderStatus status) {
        return eventually().until(() -> order(id), order -> order.status() == status);
    }

    public List<ReadDeliveries.EventDeliveries> history(String id) {
        return useCases().readDeliveries().ofOrder(id).orElseThrow();
    }

    public List<String> eventTypes(String id) {
        return history(id).stream()
                .map(entry -> entry.event().detail().type().label())
                .toList();
    }

    public List<Event> feed() {
        return ((FeedPage.Events) useCases().readFeed().read(null, EventFilter.ALL, 1_000, Duration.ZERO)).items();
    }

    public List<Delivery> deliveries(DeliveryStatus status) {
        return useCases().readDeliveries().list(Set.of(status), null, 1_000).items().stream()
                .map(ReadDeliveries.DeliveryOfEvent::delivery)
                .toList();
    }

    public void awaitBacklog(String webhook, long backlog, long dead) {
        eventually()
                .untilAsserted(() -> assertThat(useCases().readStatus().status().receivers())
                        .anyMatch(found ->
                                found.name().equals(webhook) && found.backlog() == backlog && found.dead() == dead));
    }
}
