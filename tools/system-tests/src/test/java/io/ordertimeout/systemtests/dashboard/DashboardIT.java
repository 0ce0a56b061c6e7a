package io.ordertimeout.systemtests.dashboard;

import static io.ordertimeout.systemtests.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** One visit to the dashboard of one service, which has an API key. */
class DashboardIT {
    private static final String KEY = "a-key-for-the-dashboard-test";
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>茶</b>";

    @AutoClose
    private static final Receiver shop = Receiver.start();

    @AutoClose
    private static final Service service = new Service();

    @AutoClose
    private static Browser page;

    private static Api api;

    @BeforeAll
    static void start() {
        service.set("api-keys", KEY)
                .set("try-it", true)
                .set("webhooks.shop.url", shop.url())
                .set("webhooks.shop.secret", Receiver.SECRET)
                .set("webhooks.shop.retry-delays", "10ms")
                .launch();
        page = new Browser();
        // The reader's clock is an hour fast, which no countdown may show.
        page.devTools(
                "Page.addScriptToEvaluateOnNewDocument",
                Map.of("source", "{ const now = Date.now; Date.now = () => now() + 3600000; }"));
        api = service.awaitReady().api().withHeader("Authorization", "Bearer " + KEY);

        assertThat(service.api().get("/v1/activity").status()).isEqualTo(401);
        page.open(service.url());
        page.awaitText("#key-dialog", "API key");
        page.focused().sendKeys("not-the-right-key", Keys.ENTER);
        page.awaitText("#key-dialog", "refused");
        page.focused().sendKeys(" " + KEY + " ", Keys.ENTER);
        page.awaitText("#health", "Healthy");
        page.awaitText("main", "No order is waiting", "No timer is waiting", "Nothing in the last 3 minutes");
        assertThat(page.complaints()).isNotEmpty().allMatch(line -> line.contains("status of 401"));
    }

    @BeforeEach
    void showTheOverview() {
        page.go("#");
    }

    /** A search asks for an order that need not exist. */
    @AfterEach
    void theConsoleIsClean() {
        assertThat(page.complaints()).allMatch(line -> line.contains("status of 404"));
    }

    @Test
    void theKeyLastsForTheTabAlone() {
        page.open(service.url());
        page.awaitText("#health", "Healthy");
        assertThat(page.run("return JSON.stringify(localStorage) + document.cookie + location.href")
                        .toString())
                .doesNotContain(KEY);
    }

    @Test
    void nothingIsClaimedBeforeItIsLoaded() {
        page.click("#sign-out");
        page.awaitText("#key-dialog", "API key");
        String behind = page.find("main").getText();
        page.run(
                "const real = fetch; window.fetch = (url, options) => real(url.replace('v1/orders', 'v1/none'), options)");
        page.focused().sendKeys(KEY, Keys.ENTER);
        page.awaitText("#outage", "Nothing has this id");
        String unloaded = page.find("main").getText();
        page.open(service.url());
        page.awaitText("#health", "Healthy");

        assertThat(List.of(behind, unloaded)).noneMatch(text -> text.contains("No order is waiting"));
        assertThat(page.complaints()).allMatch(line -> line.matches(".*status of 40[14].*"));
    }

    @Test
    void aNewcomerPaysOneOrderAndWatchesAnotherTimeOut() {
        page.click("#trial-place");
        page.awaitText("#trial-story", "Waiting for payment");
        // It may still rest from another test's click.
        page.awaitCount("#trial-pay:not([aria-disabled])", 1);
        page.focused().sendKeys(Keys.ENTER);
        page.awaitText("#trial-story", "before its deadline");

        page.click("#trial-place");
        page.awaitText("#trial-story", "Waiting for payment");
        String id = page.find("#trial-story a").getText();
        JsonNode order = api.order(id);
        assertThat(Duration.between(
                        Instant.parse(order.get("createdAt").asString()),
                        Instant.parse(order.get("expiresAt").asString())))
                .hasSeconds(10);
        // Saves the test the wait.
        api.put("/v1/orders/" + id + "/expiry", Map.of("timeout", "1ms")).expect(200);
        String path = api.awaitStatus(id, "CANCELLED").get("firedBy").asString();

        page.awaitText("#trial-story", "Timed out", "fired by " + path);
        page.awaitText("#ended", id, "Cancelled", "Paid");
        page.awaitText("#paths", path, "%");
        int paid = api.get("/v1/orders?status=PAID").json().get("items").size();
        page.awaitText("#throughput .legend li:nth-child(2)", "Paid" + paid);
        page.awaitText("#lateness .legend", "s");
    }

    @Test
    void whatAShopSentStaysTextAndCountsDownByTheServersClock() {
        String metadata = "{\"" + MARKUP + "\": \"</pre><script>alert(2)</script>\", \"n\": 12345678901234567890}";
        api.post(
                        "/v1/orders",
                        "{\"id\": \"A#1|x\", \"timeout\": \"30m\", \"amount\": 1999, \"currency\": \"USD\", \"customerId\": \""
                                + MARKUP + "\", \"metadata\": " + metadata + "}")
                .expect(201);
        api.put("/v1/timers/welcome/u42", Map.of("delay", "3d")).expect(201);

        String before = page.awaitText("#pending", "A#1|x", MARKUP, "$19.99", "29m");
        page.awaitText("#timers", "welcome", "u42", "2d 23h");
        page.run("document.querySelector('#pending a').focus()");
        eventually().until(() -> !page.find("#pending").getText().equals(before));
        page.focused().sendKeys(Keys.ENTER);

        page.awaitText("#view", "Pending", MARKUP, "</pre><script>alert(2)</script>", "12345678901234567890");
        assertThat(page.run("return document.querySelectorAll('main img, dialog img, body script').length"))
                .isEqualTo(0L);
    }

    @Test
    void anIdOfAnyTextIsShownAsTextAndFound() {
        String id = "../a  b;100%\\?" + MARKUP;
        api.place(id, "1ms");
        page.awaitText("#ended", id);
        page.search(id, id, "Timed out", "Order cancelled");
        assertThat(page.run("return document.querySelectorAll('main img, dialog img').length"))
                .isEqualTo(0L);
    }

    @Test
    void aDoubleClickPlacesOneOrder() {
        int before = trialOrders();
        page.doubleClick("#trial-place");
        page.awaitText("#trial-story", "Waiting for payment");
        page.click("#trial-pay");
        page.awaitText("#trial-story", "before its deadline");
        assertThat(trialOrders()).isEqualTo(before + 1);
    }

    @Test
    void theLatenessLegendGivesThePeakOfThePeriod() {
        api.post("/v1/timeouts/pause", null).expect(200);
        api.place("late", "1ms");
        eventually()
                .until(() -> api.get("/v1/status").json().get("oldestOverdueMs").asLong() > 2_000);
        api.post("/v1/timeouts/resume", Map.of("grace", "0s")).expect(200);
        String peak =
                eventually().until(() -> page.find("#worst").getText(), text -> text.matches("([2-9]|\\d\\d)[\\d.]*s"));
        api.place("prompt", "1500ms");
        page.awaitText("#ended", "prompt");
        page.awaitCount("#ended .row:first-child a[href$=prompt]", 1);
        String fired = api.order("prompt").get("closedAt").asString().substring(0, 19);
        eventually().until(() -> api.get("/v1/activity").text().contains("\"at\":\"" + fired));
        page.open(service.url());
        page.awaitText("#lateness .legend li:first-child", "Max", peak);
    }

    @Test
    void pausesAndResumesInChineseAndInTheDark() {
        Object light = page.run("return getComputedStyle(document.body).backgroundColor");
        page.click("#theme");
        assertThat(page.run("return getComputedStyle(document.body).backgroundColor"))
                .isNotEqualTo(light);
        page.click("#language");
        page.click("#pause");
        page.click("#confirm-go");
        page.awaitText("#reasons", "已暂停", "自动恢复");
        assertThat(api.get("/v1/status").json().get("paused").asBoolean()).isTrue();
        page.click("#resume");
        page.click("#confirm-go");
        page.awaitText("#health", "运行正常");
        page.click("#language");

        assertThat(page.run("""
                return Promise.all([import('/assets/text-en.js'), import('/assets/text-zh.js')])
                    .then(([en, zh]) => Object.keys(en.default).filter((key) => !zh.default[key]))""")).as("texts with no translation").isEqualTo(List.of());
        assertThat(page.run("""
        return import('/assets/text-zh.js').then(({ default: zh }) => Object.keys(zh)
            .filter((key) => key.startsWith('reason.'))
            .flatMap((key) => [key.replace('reason', 'message'), key.replace('reason', 'cure')])
            .filter((key) => !zh[key]))""")).as("reasons that would fall back on English").isEqualTo(List.of());
    }

    @Test
    void aHiddenTabAsksNothing() {
        // Headless tabs are never hidden, so the page is told that it is. A refresh under way may still finish.
        assertThat(page.run("""
                const hide = (value) => {
                  Object.defineProperty(document, 'hidden', { value, configurable: true });
                  document.dispatchEvent(new Event('visibilitychange'));
                };
                const realFetch = fetch;
                let refreshes = 0;
                hide(true);
                window.fetch = (url, options) => (refreshes += url === 'v1/status', realFetch(url, options));
                return new Promise((done) => setTimeout(done, 1500)).then(() => {
                  const whileHidden = refreshes;
                  hide(false);
                  return new Promise((done) => setInterval(() => refreshes > whileHidden && done(whileHidden), 20));
                })""")).isEqualTo(0L);
    }

    private static int trialOrders() {
        return api.get("/v1/orders?customerId=dashboard").json().get("items").size();
    }
}
