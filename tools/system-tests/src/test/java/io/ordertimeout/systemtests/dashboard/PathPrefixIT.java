package io.ordertimeout.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The dashboard and Swagger UI work wherever the service is mounted. */
@Tag("slow")
class PathPrefixIT {
    private static final String KEY = "a-key-for-the-path-prefix-test";
    private static final String PLACE_ORDER = "#operations-Orders-placeOrder ";

    @AutoClose
    private static final Service service = new Service();

    @AutoClose
    private static Browser page;

    private static URI root;

    @BeforeAll
    static void start() {
        service.set("api-keys", KEY)
                .flag("server.servlet.context-path", "/shop")
                .launch();
        page = new Browser();
        root = URI.create(service.awaitReady().url() + "/shop");
        // The README's order, which the example must not collide with.
        new Api(root, Map.of("Authorization", "Bearer " + KEY)).place("A1001", "5s");
    }

    @Test
    void underAContextPath() {
        assertThat(service.process().log()).contains("is ready at " + root + "/ ");
        useBothPages(root);
    }

    @ParameterizedTest(name = "X-Forwarded-Prefix: {0}")
    @ValueSource(booleans = {false, true})
    void behindAProxy(boolean sendsPrefix) throws IOException {
        try (PrefixProxy proxy = new PrefixProxy(root, sendsPrefix)) {
            useBothPages(proxy.url());
        }
    }

    private static void useBothPages(URI base) {
        page.open(URI.create(base + "/"));
        page.awaitText("#key-dialog", "API key");
        page.focused().sendKeys(KEY, Keys.ENTER);
        page.awaitText("#health", "Healthy");
        page.click("#trial-place");
        page.awaitText("#trial-story", "Waiting for payment");

        page.click("a[href='swagger-ui.html']");
        page.click(".auth-wrapper .authorize.locked");
        page.click(".auth-container .btn-done");
        page.click(PLACE_ORDER + ".opblock-summary-control");
        page.click(PLACE_ORDER + ".try-out__btn");
        page.click(PLACE_ORDER + ".execute");

        assertThat(page.awaitText(PLACE_ORDER + ".live-responses-table tbody .response-col_status", "0"))
                .isIn("201", "200");
        page.awaitText(PLACE_ORDER + ".live-responses-table", "example-1", "PENDING");
        assertThat(page.awaitText(PLACE_ORDER + ".request-url pre", "/v1/orders"))
                .isEqualTo(base + "/v1/orders");

        page.click(".auth-wrapper .authorize.locked");
        page.click(".auth-btn-wrapper button:not(.btn-done)");
        page.open(URI.create(base + "/swagger-ui.html"));
        page.awaitCount(".auth-wrapper .authorize.unlocked", 1);
        page.click("#dashboard");
        page.awaitText("#key-dialog", "API key");
        assertThat(page.complaints()).allMatch(line -> line.contains("status of 401"));
    }
}
