package io.ordertimeout.systemtests.dashboard;

import static io.ordertimeout.systemtests.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** What support does in the dashboard: finding things, reading their story, and changing one. */
@Tag("slow")
class SupportIT {
    @RegisterExtension
    private static final TwoInstances SERVICE = new TwoInstances("10ms");

    private final Browser page = SERVICE.page;
    private final Api api = SERVICE.api;

    @Test
    void oneSearchFindsAnOrderACustomerATimerAndAnEvent() {
        place("sought", Map.of("customerId", "buyer & co"));
        api.post("/v1/orders/sought/cancel", null).expect(200);
        api.put("/v1/timers/review/its-key", Map.of("delay", "30d")).expect(201);
        String event =
                api.get("/v1/orders/sought/events").json().at("/items/0/id").asString();

        page.search("buyer & co", "sought", "Totals", "Cancelled on request");
        page.search("its-key", "review / its-key");
        page.search("review / its-key", "Cancel the timer");
        page.search(event, "sought", "Order cancelled", "Delivered to shop");
        page.search("sought", "cancelled on request");
        page.search("..", "No order, customer, timer or event");

        place("its-key", Map.of());
        page.search("its-key", "The order with this id", "Timers with this key");
    }

    @Test
    void aSearchLeadsToAllThatItFinds() {
        place("both", Map.of());
        api.placeMany("of-both", 8, Map.of("timeout", "2d", "customerId", "both"));
        page.search("both", "The order with this id", "Show all");
        page.click("#view .more");
        page.awaitCount("#view .row", 8);
    }

    @Test
    void aTimerSaysThatTheShopWasNotToldAndItsDeliveryIsReplayedThere() {
        api.put("/v1/timers/lost/u1", Map.of("delay", "0s")).expect(201);
        SERVICE.makeDead("lost/u1", 1, "HTTP 500");
        page.go("#timer?kind=lost&key=u1");
        page.awaitText("#view", "The shop was not told", "Not delivered to shop", "HTTP 500");
        page.awaitCount("#view .good", 0);

        page.click("#view .replay");
        assertThat(page.awaitText("#view", "Delivered to shop")).doesNotContain("not told");
    }

    @Test
    void anOrderShowsItsTimersAndItsDeadDeliveryIsReplayedThere() {
        api.place("followed", "1ms");
        api.put("/v1/timers/survey/followed", Map.of("delay", "30d")).expect(201);
        SERVICE.makeDead("followed", 1, "HTTP 500");
        page.go("#order?id=followed");
        page.awaitText("#view", "survey / followed", "The shop was not told");

        page.click("#view .replay");
        page.awaitText("#view", "Delivered to shop");
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/orders/twice, #order?id=twice, expiresAt",
        "/v1/timers/once/twice, #timer?kind=once&key=twice, fireAt"
    })
    void anExtensionWhoseAnswerWasLostIsMadeOnce(String path, String address, String field) {
        JsonNode created =
                field.equals("fireAt") ? api.put(path, Map.of("delay", "2d")).expect(201) : place("twice", Map.of());
        page.go(address);
        page.click("#view .extend");
        String shown = page.awaitText("#confirm-body p", "From").replaceAll(".* to |\\.$", "");
        page.confirmUnanswered();
        page.awaitText("#view .details", shown.substring(shown.lastIndexOf(' ')));
        page.click("#confirm-go");

        assertThat(page.awaitText("#toast", "Now due at")).contains(shown);
        assertThat(Instant.parse(api.get(path).json().get(field).asString()))
                .isEqualTo(Instant.parse(created.get(field).asString()).plusSeconds(15 * 60));
    }

    @Test
    void anExtensionFollowsADeadlineThatMoves() {
        place("moved", Map.of());
        page.go("#order?id=moved");
        page.click("#view .extend");
        page.awaitText("#confirm-body p", "From");
        String later = api.put("/v1/orders/moved/expiry", Map.of("timeout", "800d"))
                .expect(200)
                .get("expiresAt")
                .asString();
        page.awaitText(
                "#confirm-body p",
                Integer.toString(
                        Instant.parse(later).atZone(ZoneId.systemDefault()).getYear()));
    }

    @Test
    void aHugeExtensionIsRefusedByItsLabel() {
        place("huge", Map.of());
        page.go("#order?id=huge");
        page.click("#view .extend");
        page.type("#confirm [name=length]", "9999999999999");
        assertThat(page.awaitText("#confirm-body", "“Extend by” must")).doesNotContain("Invalid Date");
        page.click("#confirm-go");
        page.awaitText("#confirm-error", "Not done: “Extend by” must");
    }

    @Test
    void anOrderPlacedPastItsDeadlineSaysSo() {
        api.post(
                        "/v1/orders",
                        Map.of(
                                "id",
                                "born-late",
                                "expiresAt",
                                Instant.now().minusSeconds(3_600).toString()))
                .expect(201);
        page.go("#order?id=born-late");
        assertThat(page.awaitText("#view .notice", "Timed out"))
                .contains("after it was placed, already past its deadline");
    }

    @Test
    void anyStatusListsEndedOrdersInEitherOrder() {
        place("any-ended", Map.of("customerId", "any"));
        api.post("/v1/orders/any-ended/cancel", null).expect(200);
        page.go("#orders?customerId=any&sort=deadline");
        page.awaitText("#view", "any-ended");
        assertThat(page.find("#view [name=status]").getDomProperty("value")).isEmpty();
    }

    @Test
    void aTotalWithoutAmountsHasOnlyItsCount() {
        place("no-amount", Map.of("customerId", "frugal"));
        page.go("#orders?customerId=frugal");
        assertThat(page.awaitText("#view .totals li", "Pending")).matches("Pending\\s1");
    }

    @Test
    void theTotalsFollowTheList() {
        place("changing", Map.of("customerId", "fickle"));
        page.go("#orders?customerId=fickle");
        page.awaitText("#view .totals", "Pending");

        api.post("/v1/orders/changing/cancel", null).expect(200);
        page.awaitText("#view .row", "changing", "Cancelled");
        // Totals that have not changed are read again only after ten seconds.
        eventually()
                .atMost(Duration.ofSeconds(6))
                .untilAsserted(() -> assertThat(page.find("#view .totals").getText())
                        .contains("Cancelled on request")
                        .doesNotContain("Pending"));
    }

    @Test
    void anOlderBrowserShowsTotalsAndEveryDigit() {
        place(
                "older",
                Map.of(
                        "customerId",
                        "older",
                        "amount",
                        250,
                        "currency",
                        "USD",
                        "metadata",
                        Map.of("n", Long.MAX_VALUE)));
        page.run("""
                delete JSON.rawJSON;
                delete Map.groupBy;
                const parse = JSON.parse;
                JSON.parse = (text, revive) => parse(text, revive && ((name, value) => revive(name, value)));""");
        page.go("#orders?customerId=older");
        page.awaitText("#view .totals", "$2.50");
        page.go("#order?id=older");
        page.awaitText("#view pre", "\"n\": " + Long.MAX_VALUE);
    }

    @Test
    void aListIsFilteredPagedAndTotalledAndBackLeadsToIt() {
        api.placeMany("paged", 30, Map.of("timeout", "2d", "customerId", "many", "amount", 100, "currency", "EUR"));
        api.post("/v1/orders/paged7/cancel", null).expect(200);
        page.click("#tabs a[href='#orders']");
        page.awaitText("#view .totals", "last 24 hours", "€1.00");
        page.type("#view [name=customerId]", "many", Keys.ENTER);
        page.awaitText("#view .totals", "29", "€29.00");
        page.awaitCount("#view .row", 25);
        page.click("#view .next");
        page.awaitCount("#view .row", 5);

        page.click("#view .row:last-of-type a");
        page.awaitText("#view", "paged0", "Waiting for payment");
        page.run("location.reload()");
        page.awaitText("#view", "paged0", "Waiting for payment");
        page.back();
        page.awaitCount("#view .row", 5);

        page.click("#view [name=cancelReason] [value=REQUESTED]");
        page.click("#view .filters button");
        page.awaitCount("#view .row", 1);
        page.awaitText("#view .row", "paged7");
    }

    @Test
    void aListIsShownWithoutItsTotalsAndABadFilterCanBeCorrected() {
        place("untotalled", Map.of());
        page.refuse("v1/summary");
        page.click("#tabs a[href='#orders']");
        page.awaitText("#view", "untotalled", "No totals for now");

        page.go("#orders?closedFrom=2026-02-01T00:00:00Z&closedTo=2026-01-01T00:00:00Z");
        page.awaitText("#view .filters + .notice", "“Ended from”", "“Ended before”");
        page.inChinese(() -> page.awaitText("#view .filters + .notice", "“结束时间起”", "“结束时间止”"));
    }

    @Test
    void aPaidOrderIsRefundedWithANoteThatStaysText() {
        place("unfulfilled", Map.of("amount", 500, "currency", "GBP"));
        api.post("/v1/orders/unfulfilled/pay", Map.of("paymentId", "p1", "metadata", Map.of("channel", "alipay")))
                .expect(200);
        page.go("#order?id=unfulfilled");
        page.awaitText("#view", "alipay");

        page.click("#view .refund");
        page.type("#confirm [name=note]", "<b>no stock</b>");
        page.click("#confirm-go");

        page.awaitText("#view", "Refund requested: £5.00", "<b>no stock</b>");
        page.awaitCount("#view .refund", 0);
        page.go("#orders?status=PAID");
        page.awaitText("#view .totals", "Paid, refund requested", "£5.00");
    }

    @Test
    void anOrderIsExtendedAndCancelledAfterAConfirmationAndItsStoryShowsBoth() {
        Instant deadline = Instant.parse(place("story", Map.of("amount", 1999, "currency", "USD"))
                .get("expiresAt")
                .asString());
        page.go("#order?id=story");
        page.click("#view .extend");
        page.type("#confirm [name=length]", "45");
        String[] times = page.awaitText("#confirm-body p", "From")
                .replaceAll("^From |\\.$", "")
                .split(" to ", 2);
        page.doubleClick("#confirm-go");
        page.awaitText("#view .timeline", "Deadline moved", "from " + times[0] + " to " + times[1]);
        assertThat(Instant.parse(api.order("story").get("expiresAt").asString()))
                .isEqualTo(deadline.plusSeconds(45 * 60));

        page.click("#view .cancel");
        page.click("#confirm-close");
        assertThat(api.order("story").get("status").asString()).isEqualTo("PENDING");
        page.click("#view .cancel");
        page.click("#confirm-go");
        api.awaitStatus("story", "CANCELLED");

        api.post("/v1/orders/story/pay", Map.of("paymentId", "p1")).expect(409);
        page.awaitText("#view", "Paid late, refund owed: $19.99");
        page.inChinese(() -> assertThat(
                        page.awaitText("#view", "截止时间已调整", "订单已取消", "应退款").replaceAll("evt_\\w+|story|shop", ""))
                .doesNotContainPattern("[a-z]{2}"));
    }

    @Test
    void aTimerIsExtendedAndCancelled() {
        Instant fireAt =
                Instant.parse(api.put("/v1/timers/mail/a%2Fb", Map.of("delay", "30d", "payload", Map.of("n", 1)))
                        .expect(201)
                        .get("fireAt")
                        .asString());
        page.go("#timers?kind=mail");
        page.click("#view .row a");
        page.click("#view .extend");
        page.click("#confirm-go");
        page.awaitText("#toast", "Now due at");
        JsonNode timer = api.get("/v1/timers/mail/a%2Fb").json();
        assertThat(Instant.parse(timer.get("fireAt").asString())).isEqualTo(fireAt.plusSeconds(15 * 60));
        assertThat(timer.at("/payload/n").asInt()).isOne();

        page.click("#view .cancel");
        page.click("#confirm-go");
        page.awaitText("#view .notice", "Cancelled");
    }

    @Test
    void aRefusalIsShownInTheReadersLanguage() {
        place("raced", Map.of());
        page.go("#order?id=raced");
        page.inChinese(() -> {
            page.awaitText("#view .cancel", "取消订单");
            page.click("#view .cancel");
            api.post("/v1/orders/raced/pay", Map.of("paymentId", "p1")).expect(200);
            page.click("#confirm-go");
            page.awaitText("#confirm-error", "操作未完成：订单已支付");
        });
    }

    @Test
    void theSoonestComeFirst() {
        api.placeMany("reminded", 60, Map.of("timeout", "24h", "remindBefore", List.of("23h55m")));
        api.place("twelve-minutes", "12m");
        IntStream.range(0, 500)
                .forEach(
                        i -> api.put("/v1/timers/a/" + i, Map.of("delay", "3d")).expect(201));
        api.put("/v1/timers/z/soon", Map.of("delay", "1h")).expect(201);
        page.awaitText("#pending .row:first-child", "twelve-minutes");
        page.awaitText("#timers .row:first-child", "z / soon");

        api.put("/v1/timers/z/ended", Map.of("delay", "1h")).expect(201);
        api.call("DELETE", "/v1/timers/z/ended", null);
        page.click("#tabs a[href^='#timers']");
        page.awaitText("#view .row", "z / soon");
        place("ended", Map.of());
        api.post("/v1/orders/ended/cancel", null).expect(200);
        page.go("#");
        page.click("#overview a[href^='#orders?']");
        page.awaitText("#view .row", "twelve-minutes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "IDR|15,000.00",
                "HUF|15,000.00",
                "COP|15,000.00",
                "PKR|15,000.00",
                "RSD|15,000.00",
                "IQD|1,500.000",
                "JPY|¥1,500,000",
                "QQQ|1500000 QQQ"
            })
    void moneyHasTheDigitsOfIso4217(String currency, String shown) {
        place(currency, Map.of("amount", 1_500_000, "currency", currency));
        page.go("#order?id=" + currency);
        page.awaitText("#view .details", shown);
    }

    @ParameterizedTest
    @ValueSource(ints = {320, 1280})
    void longIdsAndTheirReasonsAreShownWhole(int width) {
        String id = "6f1c2a9e-8b7d-4c3f-a5e1-00000000" + width;
        place(id, Map.of("customerId", id));
        SERVICE.shown
                .api()
                .withHeader("Authorization", "Bearer " + TwoInstances.KEY)
                .post("/v1/orders/" + id + "/cancel", null)
                .expect(200);
        page.resize(width);
        for (String address : List.of("#", "#orders?customerId=" + id, "#order?id=" + id)) {
            page.go(address);
            page.awaitText("main", id, "n request");
            eventually()
                    .untilAsserted(() -> assertThat(page.run("""
     return [document.documentElement, ...document.querySelectorAll('.row, .row *')]
         .filter((element) => element.clientWidth && element.scrollWidth > element.clientWidth)
         .map((element) => element.innerText)""")).as(address).isEqualTo(List.of()));
        }
    }

    @Test
    void aReadOnlyKeySeesNoButtonsAndSignOutForgetsIt() {
        place("seen", Map.of());
        api.put("/v1/timers/seen/too", Map.of("delay", "30d")).expect(201);
        api.place("unheard", "1ms");
        SERVICE.makeDead("unheard", 1, "HTTP 500");
        page.go("#order?id=seen");
        page.awaitCount("#view button", 2);
        page.click("#sign-out");
        page.awaitText("#key-dialog", "API key");
        assertThat(page.run("return JSON.stringify(sessionStorage) + document.querySelector('main').innerText")
                        .toString())
                .doesNotContain(TwoInstances.KEY, "seen");

        page.focused().sendKeys(TwoInstances.READ_ONLY_KEY, Keys.ENTER);
        page.awaitText("#view", "seen", "Waiting for payment");
        page.awaitText("#read-only", "Read-only");
        page.awaitCount("#view button, #pause, #resume", 0);
        page.go("#timer?kind=seen&key=too");
        page.awaitText("#view", "seen / too");
        page.awaitCount("#view button", 0);
        page.go("#deliveries?status=DEAD");
        page.awaitText("#view .row", "unheard");
        page.awaitCount("#view .replay, #view .discard, #view .replay-all", 0);

        page.click("#sign-out");
        page.signIn(SERVICE.shown.url(), TwoInstances.KEY);
    }

    @Test
    void madeUpOrdersAreNotOfferedWhereTheShopWouldHearOfThem() {
        page.awaitText("#webhooks", "shop");
        page.awaitCount("#trial", 0);
        page.awaitText("#overview", "“Try it” is hidden", "try-it=true");
    }

    private JsonNode place(String id, Map<String, Object> fields) {
        Map<String, Object> order = new HashMap<>(fields);
        order.putAll(Map.of("id", id, "timeout", "2d"));
        return api.post("/v1/orders", order).expect(201);
    }
}
