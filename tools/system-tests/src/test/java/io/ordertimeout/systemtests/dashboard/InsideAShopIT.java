package io.ordertimeout.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeouts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.springframework.context.ConfigurableApplicationContext;

/** The dashboard on a shop's own port, behind its login and a proxy that changes the path and the Host header. */
class InsideAShopIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    /** Tomcat or Spring Security refuses each of these signs in a path, even percent-encoded. */
    private static final String ODD_ID = "INV/7;50%\\$2F";

    @AutoClose
    private final Browser page = new Browser();

    private URI shop;
    private OrderTimeouts timeouts;

    @ParameterizedTest
    @ValueSource(classes = {ShopWithLogin.SpringSecurity.class, ShopWithLogin.OnlyAnInterceptor.class})
    void theShopsLoginDecides(Class<?> login) throws IOException {
        try (ConfigurableApplicationContext context = ShopWithLogin.start(login);
                PrefixProxy proxy = new PrefixProxy(
                        URI.create("http://127.0.0.1:"
                                + context.getEnvironment().getProperty("local.server.port") + "/shop"),
                        false)) {
            shop = proxy.url();
            timeouts = context.getBean(OrderTimeouts.class);
            timeouts.place(NewOrder.of("A1").customerId(MARKUP));
            timeouts.place(NewOrder.of(ODD_ID));

            aCustomerSeesNothing();
            aReaderCannotWrite();
            anotherSiteCannotWrite();
            aWriterCancels();
            thePageSaysWhenTheSessionHasEnded();
        }
    }

    private void aCustomerSeesNothing() {
        signIn("NONE");
        open("/order-timeout/");
        page.awaitText("body", "access_denied");
    }

    private void aReaderCannotWrite() {
        signIn("READ");
        open("/order-timeout/#order?id=A1");
        page.awaitText("#view", "Waiting for payment", MARKUP);
        page.awaitText("#read-only", "Read-only");
        page.awaitCount("#view .cancel", 0);

        page.run("document.querySelector('#view .cancel').click()");
        page.click("#confirm-go");

        page.awaitText("#confirm-error", "Not done", "only read");
        assertThat(order("A1").status()).isEqualTo(OrderInfo.Status.PENDING);
    }

    /** Another port is the same site to a cookie, so the browser sends the shop's. */
    private void anotherSiteCannotWrite() throws IOException {
        signIn("WRITE");
        byte[] form =
                "<!doctype html><form method=post enctype=text/plain action='%s/order-timeout/v1/orders/A1/cancel'><button>Go</button></form>"
                        .formatted(shop)
                        .getBytes(StandardCharsets.UTF_8);
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, form.length);
                exchange.getResponseBody().write(form);
            }
        });
        other.start();
        try {
            page.open(URI.create("http://127.0.0.1:" + other.getAddress().getPort()));
            page.click("button");
            page.awaitText("body", "Forbidden");
        } finally {
            other.stop(0);
        }
        assertThat(order("A1").status()).isEqualTo(OrderInfo.Status.PENDING);
    }

    private void aWriterCancels() {
        page.complaints();
        open("/order-timeout");
        page.awaitText("#health", "Healthy");
        page.awaitCount(".chart canvas", 2);
        page.awaitCount("a[href='swagger-ui.html'], #sign-out, #trial", 0);

        page.go("#order?id=A1");
        page.click("#view .cancel");
        page.type("#confirm [name=note]", "缺货 " + MARKUP);
        page.click("#confirm-go");

        page.awaitText("#view", "cancelled on request", "缺货 " + MARKUP);
        assertThat(order("A1").note()).isEqualTo("缺货 " + MARKUP);
        assertThat(page.complaints()).isEmpty();
    }

    private void thePageSaysWhenTheSessionHasEnded() {
        page.search(ODD_ID, "Waiting for payment");
        page.click("#view .cancel");

        page.devTools("Network.clearBrowserCookies", Map.of());
        page.awaitText("#outage", "no longer be signed in");
        page.click("#confirm-go");

        page.awaitText("#confirm-error", "Not done", "no longer be signed in");
        assertThat(order(ODD_ID).status()).isEqualTo(OrderInfo.Status.PENDING);
    }

    private void signIn(String user) {
        open("/login");
        page.type("[name=username]", user, Keys.ENTER);
        page.awaitText("body", "Wrapped: Welcome");
    }

    private void open(String path) {
        page.open(URI.create(shop + path));
    }

    private OrderInfo order(String id) {
        return timeouts.find(id).orElseThrow();
    }
}
