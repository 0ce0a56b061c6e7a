package io.ordertimeout.systemtests.dashboard;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Both programs are named, so Selenium never runs its manager, which downloads and reports. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--accept-lang=en",
                        "--window-size=1360,1300");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** The page redraws itself, so an element may be gone by the time that it is used. */
    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(ofSeconds(60))
                .pollInterval(ofMillis(50))
                .ignoreExceptionsInstanceOf(WebDriverException.class);
    }

    void open(URI url) {
        driver.get(url.toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    void click(String selector) {
        eventually().untilAsserted(() -> ready(selector).click());
    }

    void doubleClick(String selector) {
        eventually()
                .untilAsserted(
                        () -> new Actions(driver).doubleClick(ready(selector)).perform());
    }

    void type(String selector, CharSequence... keys) {
        eventually().untilAsserted(() -> {
            find(selector).clear();
            find(selector).sendKeys(keys);
        });
    }

    void signIn(URI url, String key) {
        open(url);
        awaitText("#key-dialog", "API key");
        focused().sendKeys(key, Keys.ENTER);
        awaitText("#setup", "·");
    }

    /** Goes to an address of the page, such as {@code #orders}. */
    void go(String address) {
        driver.executeScript("location.hash = arguments[0]", address);
    }

    void search(String text, String... expected) {
        type("#search input", text, Keys.ENTER);
        awaitText("#view", expected);
    }

    void back() {
        driver.navigate().back();
    }

    void awaitCount(String selector, int count) {
        eventually()
                .untilAsserted(() -> assertThat(driver.findElements(By.cssSelector(selector)))
                        .filteredOn(WebElement::isDisplayed)
                        .hasSize(count));
    }

    void resize(int width) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1_200, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Runs the steps with the page in Chinese. */
    void inChinese(Runnable steps) {
        click("#language");
        try {
            steps.run();
        } finally {
            run("document.getElementById('language').click()");
        }
    }

    /** A button rests for a moment after its action. */
    private WebElement ready(String selector) {
        WebElement element = find(selector);
        assertThat(element.getDomAttribute("aria-disabled")).isNull();
        assertThat(element.isDisplayed()).isTrue();
        return element;
    }

    String awaitText(String selector, String... parts) {
        AtomicReference<String> text = new AtomicReference<>();
        eventually().untilAsserted(() -> {
            text.set(find(selector).getText());
            assertThat(text.get()).contains(parts);
        });
        return text.get();
    }

    Object run(String script) {
        return driver.executeScript(script);
    }

    /** Until the page is loaded again, its calls to this path are answered as by a busy service. */
    void refuse(String path) {
        run("""
            const real = fetch;
            const busy = () => Response.json({ code: 'too_busy', status: 429, detail: 'too_busy' }, { status: 429 });
            window.fetch = async (url, options) => (url.startsWith('%s') ? busy() : real(url, options));""".formatted(path));
    }

    /** The page's next call that changes something reaches the service, but its answer is lost. */
    private void loseNextAnswer() {
        run("""
            const real = fetch;
            window.fetch = async (url, options) => {
              const answer = await real(url, options);
              if (options.method === 'GET') return answer;
              window.fetch = real;
              throw new TypeError('Failed to fetch');
            };""");
    }

    /** Confirms the open question, and waits until the page has lost the answer. */
    void confirmUnanswered() {
        loseNextAnswer();
        click("#confirm-go");
        awaitText("#confirm-error", "Not confirmed");
    }

    void devTools(String command, Map<String, Object> parameters) {
        driver.executeCdpCommand(command, parameters);
    }

    /** Errors and warnings since the last call, violations of the content policy among them. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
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
