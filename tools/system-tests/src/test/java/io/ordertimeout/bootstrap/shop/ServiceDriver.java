package io.ordertimeout.bootstrap.shop;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.bootstrap.testing.InProcessService;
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
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A service on a MariaDB schema of its own, with shorthands for what the tests do to it. */
final class ServiceDriver extends InProcessService {
    private final DatabaseSettings database;
    private final Map<String, Object> settings;

    ServiceDriver() {
        this("");
    }

    /** With options at the end of the database's URL. */
    ServiceDriver(String urlOptions) {
        this(MariaDbServer.shared().settings(MariaDbServer.shared().newSchema() + urlOptions), new HashMap<>());
    }

    ServiceDriver(DatabaseSettings database, Map<String, Object> settings) {
        this.database = database;
        this.settings = settings;
    }

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(ofSeconds(60)).pollInterval(ofMillis(25));
    }

    ServiceDriver set(String name, Object value) {
        settings.put("order-timeout." + name, value.toString());
        return this;
    }

    /** Removes a setting, or a whole section. */
    ServiceDriver unset(String name) {
        settings.keySet().removeIf(key -> key.startsWith("order-timeout." + name));
        return this;
    }

    ServiceDriver webhook(String name, Receiver receiver) {
        return set("webhooks." + name + ".url", receiver.url()).set("webhooks." + name + ".secret", Receiver.SECRET);
    }

    ServiceDriver paymentCheck(Receiver receiver) {
        return set("payment-check.url", receiver.url()).set("payment-check.secret", Receiver.SECRET);
    }

    ServiceDriver start() {
        open().startBackgroundWork();
        return this;
    }

    /** Takes calls, but no alarm fires. */
    ServiceDriver open() {
        open(database, settings);
        return this;
    }

    /** Starts another with the same settings and database. */
    ServiceDriver startSecondInstance() {
        return new ServiceDriver(database, settings).start();
    }

    /** Another on the same database, not started yet, with no settings. */
    ServiceDriver withOtherSettings() {
        return new ServiceDriver(database, new HashMap<>());
    }

    void execute(String sql) {
        TestDatabase.sql(database).execute(sql);
    }

    List<String> healthIssues() {
        return readStatus().issues().stream().map(HealthIssue::code).toList();
    }

    Order place(String id, Duration timeout, Duration... remindBefore) {
        placeOrders().place(List.of(SampleOrders.terms(id, timeout, remindBefore)));
        return order(id);
    }

    /** Places {@code <prefix>0} to {@code <prefix><count - 1>}, due at once. */
    void placeDue(String prefix, int count) {
        placeOrders()
                .place(IntStream.range(0, count)
                        .mapToObj(n -> SampleOrders.terms(prefix + n, ofMillis(1)))
                        .toList());
    }

    Change<Order> pay(String id, String paymentId) {
        return manageOrders().pay(id, new Payment(paymentId)).orElseThrow().change();
    }

    Change<Order> move(String id, Duration timeout) {
        return manageOrders()
                .reschedule(id, new Deadline.After(timeout))
                .orElseThrow()
                .change();
    }

    void setTimer(String kind, String key, Duration delay) {
        manageTimers()
                .set(new TimerId(kind, key), new Deadline.After(delay), new JsonObject("{\"for\":\"" + key + "\"}"));
    }

    /** Returns once a timer set this far ahead has fired: what was due before it has had its chance. */
    void letPass(Duration time) {
        setTimer("clock", "tick", time);
        eventually()
                .until(() -> manageTimers()
                                .find(new TimerId("clock", "tick"))
                                .orElseThrow()
                                .status()
                        == TimerStatus.FIRED);
    }

    boolean knows(String id) {
        return manageOrders().find(id).isPresent();
    }

    Order order(String id) {
        return manageOrders().find(id).orElseThrow().order();
    }

    Order await(String id, OrderStatus status) {
        return eventually().until(() -> order(id), order -> order.status() == status);
    }

    List<ReadDeliveries.EventDeliveries> history(String id) {
        return readDeliveries().ofOrder(id).orElseThrow();
    }

    List<String> eventTypes(String id) {
        return history(id).stream()
                .map(entry -> entry.event().detail().type().label())
                .toList();
    }

    List<Event> feed() {
        return ((FeedPage.Events) readFeed().read(null, EventFilter.ALL, 1_000, Duration.ZERO)).items();
    }

    List<Delivery> deliveries(DeliveryStatus status) {
        return readDeliveries().list(Set.of(status), null, 1_000).items().stream()
                .map(ReadDeliveries.DeliveryOfEvent::delivery)
                .toList();
    }

    void awaitBacklog(String webhook, long backlog, long dead) {
        eventually()
                .untilAsserted(() -> assertThat(readStatus().status().receivers())
                        .anyMatch(found ->
                                found.name().equals(webhook) && found.backlog() == backlog && found.dead() == dead));
    }
}
