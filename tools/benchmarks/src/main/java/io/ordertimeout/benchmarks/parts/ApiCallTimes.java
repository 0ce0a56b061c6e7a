package io.ordertimeout.benchmarks.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Samples;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes each call of the API in turn, on rows from all over the tables, and keeps their times. */
final class ApiCallTimes {
    private static final int ROUNDS = SeedData.GROUPS / 2;
    private static final int WARM_UP_ROUNDS = ROUNDS / 2;
    private static final Duration ENOUGH = Duration.ofSeconds(2);

    private static final String NEXT = "\"next\":\"";
    private static final Pattern EVENT_ID = Pattern.compile("evt_\\w+");

    private final LoopbackClient http;
    private final int copies;
    private final Random random;
    private final Instant started = Instant.now();
    private final Map<String, List<Duration>> times = new LinkedHashMap<>();

    ApiCallTimes(LoopbackClient http, int copies, long seed) {
        this.http = http;
        this.copies = copies;
        this.random = new Random(seed);
    }

    /** Each call's median time. Where the seed has been copied, the calls change only copies. */
    Map<String, Figure> medians() {
        for (int group = 0; group < ROUNDS; group++) {
            if (group == WARM_UP_ROUNDS) {
                times.clear();
            }
            int copy = copies == 1 ? 0 : random.nextInt(1, copies);
            orders(group, copy);
            timers(group, copy);
            events(group, copy);
            operating();
        }
        Map<String, Figure> medians = new LinkedHashMap<>();
        times.forEach((call, all) -> medians.put(call, new Samples(all).median()));
        return medians;
    }

    private void orders(int group, int copy) {
        String orders = "/v1/orders/";
        String paying = SeedData.id(group, 1, copy);
        get("get an order", orders + SeedData.id(group, 0, copy));
        time("move an order", "PUT", orders + SeedData.id(group, 0, copy) + "/expiry", "{\"timeout\":\"2d\"}");
        time("pay an order", "POST", orders + paying + "/pay", RequestBodies.payment(paying));
        time("cancel an order", "POST", orders + SeedData.id(group, 2, copy) + "/cancel", "");
        get("an order's events", orders + SeedData.paidId(group, copy) + "/events");
        twoPages("list orders", "/v1/orders?limit=100");
        twoPages("list pending orders", "/v1/orders?status=PENDING");
        get("list paid orders", "/v1/orders?status=PAID");
        twoPages("list the newest orders", "/v1/orders?sort=newest");
        twoPages("list the newest pending orders", "/v1/orders?status=PENDING&sort=newest");
        twoPages("list pending orders by deadline", "/v1/orders?status=PENDING&sort=deadline");
        twoPages("list the orders that timed out last", "/v1/orders?cancelReason=TIMEOUT&sort=newest");
        get("list a reason that no order has", "/v1/orders?cancelReason=UNVERIFIED");
        get(
                "list the orders that ended in a range",
                "/v1/orders?closedFrom=2020-01-01T00:00:00Z&closedTo=" + Instant.now());
        getExpecting(
                "list a customer's five orders",
                "/v1/orders?sort=newest&customerId=" + SeedData.customer(group, copy),
                paying);
        get("list a customer who has no orders", "/v1/orders?customerId=nobody&sort=newest");
        get("sum up what ended during these calls", "/v1/summary?from=" + started);
    }

    private void timers(int group, int copy) {
        String timers = "/v1/timers/welcome/";
        String later = "{\"delay\":\"2d\"}";
        get("get a timer", timers + SeedData.id(group, 0, copy));
        time("set a new timer", "PUT", timers + SeedData.id(group, 0, copy) + "-new", later);
        time("set a timer anew", "PUT", timers + SeedData.id(group, 0, copy), later);
        time("cancel a timer", "DELETE", timers + SeedData.id(group, 1, copy), "");
        twoPages("list timers", "/v1/timers?limit=100");
        twoPages("list pending timers by deadline", "/v1/timers?status=PENDING&sort=deadline");
        get("list a kind's timers by deadline", "/v1/timers?kind=welcome&sort=deadline");
        get("list a key's timers", "/v1/timers?key=" + SeedData.id(group, 0, copy));
        get("list a kind's fired timers", "/v1/timers?kind=welcome&status=FIRED");
        get("list a kind that has no timers", "/v1/timers?kind=other&status=PENDING");
    }

    private void events(int group, int copy) {
        long position = (long) copy * SeedData.EVENTS + group + 1;
        get("read the feed", "/v1/events?after=" + position);
        get("read the feed by type", "/v1/events?types=timer.fired&limit=20&after=" + (position - group));
        String events = http.call("GET", "/v1/orders/" + SeedData.paidId(group, copy) + "/events", "");
        String eventId =
                EVENT_ID.matcher(events).results().findFirst().orElseThrow().group();
        getExpecting("get an event", "/v1/events/" + eventId, SeedData.paidId(group, copy));
        get("list dead deliveries", "/v1/deliveries?status=DEAD");
        time("replay a delivery", "POST", "/v1/deliveries/" + position + "-shop/replay", "");
        time("replay the dead deliveries", "POST", "/v1/deliveries/replay", "");
    }

    private void operating() {
        get("status", "/v1/status");
        get("health", "/actuator/health");
        get("metrics", "/actuator/prometheus");
        time("pause", "POST", "/v1/timeouts/pause", "");
        time("resume", "POST", "/v1/timeouts/resume", "");
    }

    private void twoPages(String call, String path) {
        if (needsMore(call)) {
            String cursor = URLEncoder.encode(nextCursor(time(call, "GET", path, "")), UTF_8);
            get(call + ", next page", path + "&cursor=" + cursor);
        }
    }

    /** The cursor at the end of a page, found without parsing the items before it. */
    private static String nextCursor(String page) {
        int cursor = page.lastIndexOf(NEXT) + NEXT.length();
        if (cursor < NEXT.length()) {
            throw new IllegalStateException("No page follows " + page);
        }
        return page.substring(cursor, page.indexOf('"', cursor));
    }

    private void get(String call, String path) {
        if (needsMore(call)) {
            time(call, "GET", path, "");
        }
    }

    /** Checks the answer, since an empty one or one about another order could be quick for the wrong reason. */
    private void getExpecting(String call, String path, String orderId) {
        if (needsMore(call) && !time(call, "GET", path, "").contains("\"" + orderId + "\"")) {
            throw new IllegalStateException(path + " did not answer with the order " + orderId);
        }
    }

    /** A slow read, such as one that scans a whole table, is repeated only until it has taken {@link #ENOUGH}. */
    private boolean needsMore(String call) {
        Duration spent = times.getOrDefault(call, List.of()).stream().reduce(Duration.ZERO, Duration::plus);
        return spent.compareTo(ENOUGH) < 0;
    }

    private String time(String call, String method, String path, String json) {
        long began = System.nanoTime();
        String reply = http.call(method, path, json);
        times.computeIfAbsent(call, first -> new ArrayList<>()).add(Duration.ofNanos(System.nanoTime() - began));
        return reply;
    }
}
