package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.OnDeadline;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Page;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each test of a subclass on H2 and on each server under test, with tables of its own. */
@ParameterizedClass
@MethodSource("io.ordertimeout.adapter.persistence.testing.TestDatabase#all")
abstract class StoreTest {
    static final Receiver SHOP = TestReceivers.webhook("shop", EventFilter.ALL);
    static final FiredBy POLLING = new FiredBy("polling");
    static final Duration HOUR = Duration.ofHours(1);
    static final Decision<Order> TIME_OUT = (order, now) -> order.onAlarm(POLLING, OnDeadline.CANCEL, now);

    @Parameter
    TestDatabase database;

    DatabaseSettings settings;

    SqlStores stores;

    @BeforeEach
    void open(@TempDir Path folder) {
        settings = database.create(folder);
        stores = TestDatabase.open(settings);
    }

    @AfterEach
    void close() {
        stores.close();
    }

    Instant now() {
        return stores.clock().instant();
    }

    /** Places {@code <prefix>0} and so on, all with one deadline. */
    List<String> place(String prefix, int count, Duration timeout) {
        Instant now = now();
        List<String> ids = IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
        stores.orders()
                .addIfAbsent(ids.stream()
                        .map(id -> SampleOrders.placed(id, now, timeout))
                        .toList());
        return ids;
    }

    /** Places orders and times them out in one commit. */
    List<String> timedOut(String prefix, int count) {
        List<String> ids = place(prefix, count, Duration.ZERO);
        assertThat(stores.orders().changeSkippingLocked(ids, TIME_OUT))
                .hasSize(count)
                .allMatch(Change::alters);
        return ids;
    }

    OrderChange pay(String id, String paymentId) {
        return stores.orders()
                .change(id, (order, now) -> order.pay(new Payment(paymentId), now))
                .orElseThrow();
    }

    void fireTimer(String kind, String key) {
        Timer timer = Timer.pending(
                new TimerId(kind, key), new Deadline.At(now()), new JsonObject("{\"a\":\"\\\"\"}"), now());
        stores.timers().addIfAbsent(timer);
        stores.timers().changeSkippingLocked(List.of(timer.id().path()), (row, now) -> row.onAlarm(POLLING, now));
    }

    FeedPage.Events read(FeedCursor after, EventFilter filter, int limit) {
        stores.events().number();
        return (FeedPage.Events) stores.events().read(after, filter, limit);
    }

    List<Event> feed() {
        return read(null, EventFilter.ALL, 100_000).items();
    }

    static String subjectOf(Event event) {
        if (event instanceof Event.OfSubject brief) {
            return brief.subject();
        }
        return event instanceof Event.OfOrder of
                ? of.order().order().id()
                : ((Event.OfTimer) event).timer().id().path();
    }

    /** Runs the tasks on a thread each, and fails if one does. */
    static void together(int threads, IntConsumer task) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            IntStream.range(0, threads)
                    .mapToObj(n -> CompletableFuture.runAsync(() -> task.accept(n), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdown();
        }
    }

    static <T> List<T> allPages(Function<String, Page<T>> pageAfter) {
        List<T> all = new ArrayList<>();
        String cursor = null;
        do {
            Page<T> page = pageAfter.apply(cursor);
            all.addAll(page.items());
            cursor = page.next();
        } while (cursor != null && all.size() <= 1_000);
        return all;
    }

    void subscribe(Receiver... receivers) {
        stores.receivers().subscribe(List.of(receivers));
    }

    /** Claims the due rows of {@link #SHOP}. */
    List<Claim> claim(int most) {
        return TestReceivers.claim(stores.outbox(), SHOP, most);
    }

    /** With no time to retry at, they are dead. */
    void fail(List<Claim> claims, String error, Instant retryAt) {
        stores.outbox()
                .save(claims.stream()
                        .map(claim -> claim.row().failed(error, retryAt))
                        .toList());
    }

    DeliveryStore.Backlog backlogOf(Receiver receiver) {
        return stores.deliveryStore().backlogs().getOrDefault(receiver.name(), DeliveryStore.Backlog.NONE);
    }
}
