package io.ordertimeout.systemtests.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A database that a release wrote, with what its API answered. The README in each release's folder tells the story. */
record Story(TestDatabase database, String databaseFile, String answersFile) {

    static final Story RELEASE_1_ON_H2 =
            new Story(TestDatabase.H2, "/release-1.0/story.mv.db.gz", "/release-1.0/story.json.gz");
    static final Story RELEASE_1_ON_MARIADB = new Story(
            new TestDatabase(DatabaseProduct.MARIADB),
            "/release-1.0/story-mariadb.sql.gz",
            "/release-1.0/story-mariadb.json.gz");

    private static final JsonMapper EXACT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();
    private static final Set<String> SHOPS_OWN_JSON = Set.of("metadata", "payload");
    private static final Set<String> LOSES_ITS_NUL = Set.of("customerId", "paymentId");

    /** On H2 and the servers under test. */
    static List<Story> ofRelease2() {
        return onEachStore(
                database -> new Story(database, "/release-2.0/" + fileOf(database), "/release-2.0/story.json.gz"));
    }

    /** Likewise. Each store has its own answers. */
    static List<Story> ofRelease3() {
        return onEachStore(database -> new Story(
                database, "/release-3.0/" + fileOf(database), "/release-3.0/" + nameOf(database) + ".json.gz"));
    }

    private static List<Story> onEachStore(Function<TestDatabase, Story> story) {
        return TestDatabase.all().stream().map(story).toList();
    }

    private static String fileOf(TestDatabase database) {
        return nameOf(database) + (database.server() == null ? ".mv.db.gz" : ".sql.gz");
    }

    private static String nameOf(TestDatabase database) {
        return database.toString().toLowerCase(Locale.ROOT);
    }

    /** Puts the database where the service will look for it. */
    Service installFor(Service service) throws IOException {
        install(service);
        return service;
    }

    /** The same, and returns where that is. */
    DatabaseSettings install(Service service) throws IOException {
        DatabaseProduct product = database.server();
        if (product == null) {
            Path folder = Files.createDirectories(service.home().resolve("data"));
            Files.write(folder.resolve("order-timeout.mv.db"), unzip(databaseFile));
            return DatabaseSettings.embedded(folder);
        }
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        String options = product == DatabaseProduct.POSTGRESQL ? "" : "?allowMultiQueries=true";
        server.execute(schema + options, new String(unzip(databaseFile), UTF_8));
        service.on(server, schema);
        return server.settings(schema);
    }

    JsonNode answers() {
        return EXACT.readTree(unzip(answersFile));
    }

    /** For the stories from 2.0 on. Starts the service with the webhook {@code shop}, and leaves it running. */
    void assertOpensWholeAndWaitingWorkGoesOn(Service service) {
        try (Receiver shop = Receiver.start()) {
            Api api = service.set("webhooks.shop.url", shop.url())
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .start()
                    .api();

            assertWhole(api);
            assertDeliveriesGoOn(api, "shop", shop, untakenEventIds());
            assertFeedGoesOn(api);
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(get(api, "/v1/status").get("reasons"))
                            .extracting(reason -> reason.get("code").asString())
                            .contains("payment_check_missing"));
        }
    }

    /** The API still gives every answer that the release gave. */
    void assertWhole(Api api) {
        JsonNode then = answers();
        assertSameItems(then.get("orders"), list(api, "/v1/orders?limit=1000"));
        assertSameItems(then.get("timers"), list(api, "/v1/timers?limit=1000"));
        assertSameItems(then.at("/feed/items"), list(api, "/v1/events?limit=1000"));
        assertSameItems(then.at("/deliveries/all"), list(api, "/v1/deliveries?limit=5"));
        for (String status : List.of("RETRYING", "DEAD")) {
            assertSameItems(then.get("deliveries").get(status), list(api, "/v1/deliveries?status=" + status));
        }
        then.get("orderEvents").forEachEntry((id, events) -> {
            // The burst's orders are alike, so every hundredth stands for the rest. An event that a webhook has not
            // taken has no stored delivery, and shows one only where that webhook is configured.
            if (id.startsWith("burst-") ? id.endsWith("99") : !id.startsWith("untaken")) {
                JsonNode now = get(api, "/v1/orders/" + UriUtils.encode(id, UTF_8) + "/events");
                assertSameItems(events, List.copyOf(now.get("items").values()));
            }
        });
        then.get("cursors").forEach(cursor -> assertReadsOn(api, cursor));
        assertSame(
                ((ObjectNode) then.get("status")).retain("paused", "pausedSince", "pausedUntil", "graceMs", "pending"),
                get(api, "/v1/status"));
    }

    /** The views still have every row and column that the release gave. */
    void assertViewsAreWhole(JdbcTemplate sql) {
        answers().get("views").forEachEntry((view, rows) -> {
            assertThat(sql.query(
                            "SELECT * FROM " + view,
                            (row, n) -> asText(row, rows.get(0).propertyNames())))
                    .as(view)
                    .containsAll(rows);
        });
    }

    /** A new event follows the last cursor that the release gave out. */
    void assertFeedGoesOn(Api api) {
        assertFeedGoesOn(api, answers().at("/feed/next").asString());
    }

    static void assertFeedGoesOn(Api api, String cursor) {
        api.place("placed-later", "1h");
        api.post("/v1/orders/placed-later/pay", Map.of("paymentId", "later")).expect(200);

        String path = "/v1/events?after=" + cursor;
        JsonNode events = await().until(() -> get(api, path).get("items"), items -> !items.isEmpty());
        assertThat(events).extracting(event -> event.at("/data/id").asString()).containsExactly("placed-later");
    }

    /** The webhook gets these events, which it had not taken, and its dead ones once they are replayed. */
    void assertDeliveriesGoOn(Api api, String webhook, Receiver receiver, List<String> untaken) {
        JsonNode then = answers();
        Map<String, JsonNode> feed = then.at("/feed/items")
                .valueStream()
                .collect(toMap(event -> event.get("id").asString(), event -> event));
        List<String> mayComeEarly = eventIdsOf(webhook, then.at("/deliveries/RETRYING"));
        List<String> owed = new ArrayList<>(untaken);
        owed.addAll(eventIdsOf(webhook, then.at("/deliveries/DEAD")));

        api.post("/v1/deliveries/replay", null).expect(200);

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(receiver.calls())
                        .extracting(Receiver.Call::id)
                        .filteredOn(id -> !mayComeEarly.contains(id))
                        .containsExactlyInAnyOrderElementsOf(owed));
        receiver.calls().forEach(call -> assertSame(feed.get(call.id()), parse(call.body())));
    }

    /** The last events of the feed, which were written while no webhook was configured. */
    List<String> untakenEventIds() {
        return answers()
                .at("/cursors/beforeUntaken/eventIds")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Override
    public String toString() {
        return databaseFile;
    }

    /** Later releases may add fields, which a program written for an earlier one ignores. */
    private static void assertSame(JsonNode then, JsonNode now) {
        then.forEachEntry((name, value) -> {
            assertThat(now.has(name)).as("%s of %s", name, now).isTrue();
            if (value.isObject() && !SHOPS_OWN_JSON.contains(name)) {
                assertSame(value, now.get(name));
            } else {
                String text = value.toString();
                assertThat(now.get(name).toString())
                        .as("%s of %s", name, now)
                        .isEqualTo(LOSES_ITS_NUL.contains(name) ? text.replace("\\u0000", "␀") : text);
            }
        });
    }

    /** From 2.0 on, a cursor has more after its position. */
    static String positionOf(JsonNode page) {
        return page.get("next").asString().replaceFirst("_.*", "");
    }

    /** Each driver spells a timestamp in its own way, so that one goes through {@link LocalDateTime}. */
    private static JsonNode asText(ResultSet row, Iterable<String> columns) throws SQLException {
        ObjectNode values = EXACT.createObjectNode();
        for (String column : columns) {
            boolean isTime = row.getMetaData().getColumnType(row.findColumn(column)) == Types.TIMESTAMP;
            Object value = isTime ? row.getObject(column, LocalDateTime.class) : row.getString(column);
            values.put(column, Objects.toString(value, null));
        }
        return values;
    }

    private static JsonNode parse(String json) {
        return EXACT.readTree(json);
    }

    private static List<String> eventIdsOf(String webhook, JsonNode deliveries) {
        return deliveries
                .valueStream()
                .filter(delivery -> delivery.get("webhook").asString().equals(webhook))
                .map(delivery -> delivery.get("eventId").asString())
                .toList();
    }

    private static void assertSameItems(JsonNode then, List<JsonNode> now) {
        assertThat(now.size()).isEqualTo(then.size());
        for (int i = 0; i < now.size(); i++) {
            assertSame(then.get(i), now.get(i));
        }
    }

    private static void assertReadsOn(Api api, JsonNode cursor) {
        String path = "/v1/events?limit=1000&after=";
        JsonNode page = api.get(path + cursor.get("after").asString())
                .expect(cursor.get("status").asInt());
        if (cursor.has("code")) {
            assertThat(page.get("code")).isEqualTo(cursor.get("code"));
            return;
        }
        List<JsonNode> ids = new ArrayList<>();
        while (!page.get("items").isEmpty()) {
            page.get("items").forEach(event -> ids.add(event.get("id")));
            page = api.get(path + page.get("next").asString()).expect(200);
        }
        assertThat(ids).containsExactlyElementsOf(cursor.get("eventIds"));
        assertThat(positionOf(page)).isEqualTo(positionOf(cursor));
    }

    /** All pages. A list ends without a cursor, and the feed with an empty page. */
    static List<JsonNode> list(Api api, String path) {
        String cursor = path.startsWith("/v1/events") ? "&after=" : "&cursor=";
        List<JsonNode> items = new ArrayList<>();
        JsonNode page = get(api, path);
        while (items.addAll(page.get("items").values()) && page.hasNonNull("next")) {
            page = get(api, path + cursor + page.get("next").asString());
        }
        return items;
    }

    private static JsonNode get(Api api, String path) {
        Api.Answer answer = api.get(path);
        assertThat(answer.status()).as("%s: %s", path, answer.text()).isEqualTo(200);
        return parse(answer.text());
    }

    private static byte[] unzip(String name) {
        try (InputStream file = new GZIPInputStream(Story.class.getResourceAsStream(name))) {
            return file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
