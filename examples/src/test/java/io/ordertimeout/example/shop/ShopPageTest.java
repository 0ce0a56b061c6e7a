package io.ordertimeout.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.spring.OrderTimeouts;
import java.io.File;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.annotation.DirtiesContext;

/** The shop's page in headless Chromium, whose clock is two minutes fast. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = "order-timeout.default-timeout=100s")
@DirtiesContext
class ShopPageTest {
    /** Counts the page's writes, and holds their answers back while {@code held} is a promise. */
    private static final String BEFORE_THE_PAGE = """
            const RealDate = Date, realFetch = fetch;
            window.Date = class extends RealDate {
              constructor(...given) { super(...(given.length ? given : [Date.now()])); }
              static now() { return RealDate.now() + 120000; }
            };
            window.posts = 0;
            window.fetch = async (url, options) => {
              if (options?.method !== 'POST') return realFetch(url, options);
              posts++;
              await window.held;
              return realFetch(url, options);
            };""";

    private static ChromeDriver browser;

    private final ShopMapper shop;
    private final OrderTimeouts timeouts;

    @Autowired
    ShopPageTest(ShopMapper shop, OrderTimeouts timeouts) {
        this.shop = shop;
        this.timeouts = timeouts;
    }

    /** Both programs are named, so Selenium never runs its manager, which downloads and reports. */
    @BeforeAll
    static void startBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments("--headless", "--disable-background-networking", "--disable-component-update");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        browser.executeCdpCommand(
                "Page.addScriptToEvaluateOnNewDocument", Map.of("source", "{" + BEFORE_THE_PAGE + "}"));
    }

    @AfterAll
    static void stopBrowser() {
        browser.quit();
    }

    @BeforeEach
    void openAFreshShop(@Autowired JdbcTemplate sql, @LocalServerPort int port) {
        shop.newestOrders().forEach(order -> timeouts.cancel(order.id()));
        sql.update("DELETE FROM orders");
        sql.update("UPDATE products SET stock = CASE name WHEN 'Teapot' THEN 1 ELSE 5 END");
        browser.get("http://127.0.0.1:" + port + "/");
        awaitText("orders", "None yet");
    }

    @Test
    void aDoubleClickBuysOnceAndPaysOnce() {
        doubleClick(button("Green tea", "Buy"));
        awaitText("orders", "Pay within");
        assertThat(posts()).isOne();

        doubleClick(button("Green tea", "Pay, and lose the callback"));
        assertThat(posts()).isEqualTo(2);
    }

    @Test
    void aSecondPressWhileTheShopIsSlowBuysNoMore() {
        browser.executeScript("window.held = new Promise(resolve => window.release = resolve)");
        button("Green tea", "Buy").sendKeys(Keys.ENTER, Keys.ENTER);
        browser.executeScript("release()");

        awaitText("orders", "Pay within");
        assertThat(posts()).isOne();
    }

    @Test
    void aBuyerWhoPaysAgainAfterALostCallbackSeesOneRefund() {
        buy("Teapot");
        press("Teapot", "Pay, and lose the callback");
        press("Teapot", "Pay");

        awaitText("orders", "Paid; ¥89.00 refunded");
    }

    @Test
    void soldOutIsTakenBackWhenTheStockReturns() {
        String id = buy("Teapot");
        press("Teapot", "Buy");
        awaitText("notice", "Sold out");

        timeouts.cancel(id);

        awaitText("products", "1 in stock");
        assertThat(text("notice")).isEmpty();
    }

    @Test
    void theCountdownIgnoresTheBuyersClockAndFollowsTheDeadline() {
        String id = buy("Teapot");
        assertThat(text("orders")).containsPattern("Pay within (100|[6-9]\\d) s");

        timeouts.reschedule(id, Duration.ofMinutes(15));
        eventually().untilAsserted(() -> assertThat(text("orders")).containsPattern("Pay within 8\\d\\d s"));
    }

    @Test
    void anOrderThatAPauseKeepsOpenDoesNotAskForPaymentWithinNoTime() {
        String id = buy("Teapot");
        timeouts.pause();
        try {
            timeouts.reschedule(id, Duration.ofMillis(1));
            browser.navigate().refresh();

            awaitText("orders", "Past its deadline");
        } finally {
            timeouts.resume();
        }
    }

    @Test
    void theSupportViewBesideTheShopTellsOfAPurchaseAndItsTimeout() {
        String id = buy("Teapot");
        eventually()
                .untilAsserted(() -> browser.findElement(By.linkText("Teapot")).click());
        browser.switchTo().frame("support");
        awaitText("view", "Waiting for payment");

        timeouts.reschedule(id, Duration.ofMillis(1));

        awaitText("view", "Delivered to shop");
        assertThat(text("view")).contains(id, "Cancelled");
        browser.findElement(By.linkText("Overview")).click();
        awaitText("ended", id);
        browser.switchTo().defaultContent();
        awaitText("orders", "back in stock");
    }

    private String buy(String product) {
        press(product, "Buy");
        awaitText("orders", "Pay within");
        return shop.newestOrders().get(0).id();
    }

    /** By keyboard, since the browser would take two quick clicks in one place for a double click. */
    private static void press(String product, String label) {
        long before = posts();
        eventually().until(() -> {
            button(product, label).sendKeys(Keys.ENTER);
            return posts() > before;
        });
    }

    /** With a person's gap between the clicks, in which a quick shop has answered the first. */
    private static void doubleClick(WebElement button) {
        new Actions(browser).moveToElement(button).click().pause(250).click().perform();
    }

    private static WebElement button(String product, String label) {
        return browser.findElement(By.xpath("//tr[td='%s']//button[.='%s']".formatted(product, label)));
    }

    private static long posts() {
        return (Long) browser.executeScript("return posts");
    }

    private static String text(String id) {
        return browser.findElement(By.id(id)).getText();
    }

    private static void awaitText(String id, String part) {
        eventually().untilAsserted(() -> assertThat(text(id)).contains(part));
    }

    /** The page redraws itself, so an element may be gone by the time that it is used. */
    private static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofSeconds(15)).ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    private static File onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException(program + " is not on the PATH; scripts/test installs it"));
    }
}
