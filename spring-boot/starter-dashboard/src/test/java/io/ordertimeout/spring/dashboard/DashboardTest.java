package io.ordertimeout.spring.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.request;

import io.ordertimeout.spring.DashboardAccess;
import io.ordertimeout.spring.DashboardAccess.Level;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.request.MockHttpServletRequestBuilder;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.CorsFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** The dashboard in a shop that has neither Spring Security, springdoc nor Micrometer, and whose MVC is far from the defaults. */
@SpringBootTest(
        classes = DashboardTest.Shop.class,
        properties = {
            "order-timeout.dashboard.path=admin/timeouts/",
            "spring.jackson.property-naming-strategy=SNAKE_CASE",
            "spring.main.banner-mode=off"
        })
class DashboardTest {
    private static final String PATH = "/admin/timeouts";
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    private final String id = UUID.randomUUID().toString();
    private final WebApplicationContext context;
    private final OrderTimeouts timeouts;
    private MockMvc mvc;

    @SpringBootConfiguration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @Import({Wrapping.class, Products.class})
    static class Shop implements WebMvcConfigurer, HandlerInterceptor {
        @Bean
        DashboardAccess access() {
            return request -> USER.get() == null ? null : Level.valueOf(USER.get());
        }

        @Override
        public void addInterceptors(InterceptorRegistry registry) {
            registry.addInterceptor(this).addPathPatterns("/admin/**");
        }

        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
            if (handler instanceof HandlerMethod) {
                USER.set(request.getHeader("User"));
            }
            return true;
        }

        @Override
        public void afterCompletion(
                HttpServletRequest request, HttpServletResponse response, Object handler, Exception failure) {
            USER.remove();
        }
    }

    @RestControllerAdvice
    static class Wrapping implements ResponseBodyAdvice<Object> {
        @ModelAttribute
        void requireTenant(@RequestHeader("Tenant") String tenant) {}

        @ExceptionHandler
        List<String> failed(Exception failure) {
            return List.of(failure.getClass().getSimpleName());
        }

        @Override
        public boolean supports(MethodParameter result, Class<? extends HttpMessageConverter<?>> converter) {
            return true;
        }

        @Override
        public Object beforeBodyWrite(
                Object body,
                MethodParameter result,
                MediaType type,
                Class<? extends HttpMessageConverter<?>> converter,
                ServerHttpRequest request,
                ServerHttpResponse response) {
            return Map.of("wrapped", body);
        }
    }

    @RestController
    static class Products {
        record Product(String shortName) {}

        /** Matches the dashboard's calls too. */
        @GetMapping("/{region}/{shop}/{category}/{product}")
        Product product() {
            return new Product("tea");
        }
    }

    @Autowired
    DashboardTest(WebApplicationContext context, OrderTimeouts timeouts) {
        this.context = context;
        this.timeouts = timeouts;
    }

    @BeforeEach
    void placeAnOrder() {
        mvc = MockMvcBuilders.webAppContextSetup(context).build();
        timeouts.place(NewOrder.of(id).customerId(id));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/assets/main.js", "/v1/status", "/nothing"})
    void aStrangerSeesNothing(String path) throws Exception {
        assertProblem(as("NONE", get(PATH + path)), 403, "access_denied");
        assertProblem(mvc.perform(get(PATH + path)).andReturn().getResponse(), 403, "access_denied");
    }

    @Test
    void anAccessBeanThatThrowsLetsNobodyIn() throws Exception {
        assertThat(as("no such level", cancel()).getContentAsString())
                .isEqualTo("{\"wrapped\":[\"IllegalArgumentException\"]}");
        assertThat(isCancelled()).isFalse();
    }

    @Test
    void withoutTheBeanNobodyIsLetIn() {
        new WebApplicationContextRunner()
                .withUserConfiguration(PlainShop.class)
                .run(plain -> assertProblem(
                        MockMvcBuilders.webAppContextSetup(plain)
                                .build()
                                .perform(get("/order-timeout/"))
                                .andReturn()
                                .getResponse(),
                        403,
                        "access_denied"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/a/../b", "/admin/*", "https://shop.example/admin"})
    void aPathThatWouldTakeOtherPagesIsRefused(String path) {
        new WebApplicationContextRunner()
                .withUserConfiguration(PlainShop.class)
                .withPropertyValues("order-timeout.dashboard.path=" + path)
                .run(plain -> assertThat(plain)
                        .getFailure()
                        .hasMessageContaining("order-timeout.dashboard.path must be a path below the root"));
    }

    @EnableAutoConfiguration
    static class PlainShop {}

    @Test
    void aReaderSeesThePagesAndCannotWrite() throws Exception {
        assertThat(as("READ", get(PATH)).getHeader("Location")).isEqualTo("timeouts/");
        assertThat(as("READ", get(PATH + "/")).getContentAsString()).contains("<title>order-timeout</title>");
        assertThat(as("READ", get(PATH + "/webjars/uplot/dist/uPlot.esm.js")).getContentType())
                .isEqualTo("text/javascript");
        assertThat(as("READ", get(PATH + "/v1/dashboard")).getContentAsString()).contains("\"mayWrite\":false");

        assertProblem(as("READ", cancel()), 403, "read_only_user");
        assertThat(isCancelled()).isFalse();
    }

    @Test
    void aWriterActsAndTheChartHearsOfIt() throws Exception {
        assertThat(as("WRITE", get(PATH + "/v1/dashboard")).getContentAsString())
                .contains("\"mayWrite\":true", "\"tryIt\":false");

        assertThat(as("WRITE", cancel().content("{\"note\": \"缺货\"}")).getStatus())
                .isEqualTo(200);

        assertThat(timeouts.find(id).orElseThrow().note()).isEqualTo("缺货");
        assertThat(as("WRITE", get(PATH + "/v1/activity")).getContentAsString()).contains(id);
    }

    @ParameterizedTest(name = "Sec-Fetch-Site {0}, Origin {1}, page {2}, CORS filter {3}: {4}")
    @CsvSource({
        "same-origin, https://shop.example, , true, true",
        "same-site, https://blog.shop.example, , false, false",
        "cross-site, https://other.example, https://other.example, true, false",
        ", http://localhost, , false, true",
        ", http://localhost:81, , false, false",
        ", null, , false, false",
        ", http://shop.example, http://shop.example, false, true",
        ", http://other.example, , false, false",
        ", http://other.example, http://other.example, true, false"
    })
    void onlyThePageItselfWrites(String site, String origin, String page, boolean corsFilter, boolean allowed)
            throws Exception {
        if (corsFilter) {
            CorsConfiguration anyone = new CorsConfiguration()
                    .setAllowedOriginPatterns(List.of("*"))
                    .applyPermitDefaultValues();
            mvc = MockMvcBuilders.webAppContextSetup(context)
                    .addFilters(new CorsFilter(request -> anyone))
                    .build();
        }
        MockHttpServletRequestBuilder call = cancel().header("Origin", origin);
        if (site != null) {
            call.header("Sec-Fetch-Site", site);
        }
        if (page != null) {
            call.header("Order-Timeout-Page", page);
        }

        assertThat(as("WRITE", call).getContentAsString()).contains(allowed ? "CANCELLED" : "cross_site");
        assertThat(isCancelled()).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, orders",
        "POST, orders/batch",
        "POST, orders/A1/pay",
        "PUT, orders/A1/amount",
        "PUT, timers/review/A1",
        "GET, events"
    })
    void callsThatThePagesDoNotMakeAreNotServed(String method, String path) throws Exception {
        assertThat(as("WRITE", request(HttpMethod.valueOf(method), PATH + "/v1/" + path))
                        .getContentAsString())
                .containsAnyOf("\"code\":\"not_found\"", "\"code\":\"method_not_allowed\"");
    }

    /** They are listed by their methods' names, which a controller may change. */
    @ParameterizedTest
    @CsvSource({
        "GET, activity",
        "GET, dashboard",
        "GET, currencies",
        "GET, summary",
        "GET, orders/none/events",
        "POST, orders/none/refund",
        "PUT, orders/none/expiry",
        "GET, timers",
        "GET, timers/review/none",
        "GET, timers/review/none/events",
        "DELETE, timers/review/none",
        "POST, timers/review/none/extend",
        "POST, timeouts/pause?unknown=1",
        "GET, timeouts/resume-preview",
        "POST, timeouts/resume",
        "GET, events/none",
        "GET, deliveries",
        "POST, deliveries/none/replay",
        "POST, deliveries/replay",
        "DELETE, deliveries/none"
    })
    void callsThatThePagesMakeAreServed(String method, String path) throws Exception {
        assertThat(as("WRITE", request(HttpMethod.valueOf(method), PATH + "/v1/" + path))
                        .getContentAsString())
                .startsWith("{")
                .doesNotContain("\"code\":\"not_found\"", "\"code\":\"method_not_allowed\"");
    }

    /** A shop's server reads what {@code curl -d} sends as a form, which leaves a parameter and no body. */
    @Test
    void aBodyThatTheServerHasTakenForAFormIsNotTakenForAnEmptyOne() throws Exception {
        assertThat(as(
                                "WRITE",
                                request(HttpMethod.POST, PATH + "/v1/timeouts/pause")
                                        .contentType("application/x-www-form-urlencoded")
                                        .param("{\"duration\":\"10m\"}", ""))
                        .getStatus())
                .isEqualTo(400);
    }

    @Test
    void anEscapedSlashIsPartOfAnIdAndLeadsToNoOtherFile() throws Exception {
        timeouts.place(NewOrder.of(id + "/1"));

        assertThat(as("READ", get(PATH + "/v1/orders/" + id + "$2F1")).getContentAsString())
                .contains("PENDING", id + "/1");
        assertProblem(as("READ", get(PATH + "/..$2FMETA-INF$2FMANIFEST.MF")), 404, "not_found");
    }

    @Test
    void forgettingAReceiverIsNotServed() throws Exception {
        assertProblem(as("WRITE", request(HttpMethod.DELETE, PATH + "/v1/webhooks/unknown")), 404, "not_found");
    }

    @Test
    void aWriteFromAnOriginThatIsNoUrlIsRefused() throws Exception {
        assertProblem(as("WRITE", cancel().header("Origin", "http://a:b")), 403, "cross_site");
    }

    @Test
    void aShopsComponentIndexHidesNoController(@TempDir Path folder) throws Exception {
        Files.writeString(
                Files.createDirectory(folder.resolve("META-INF")).resolve("spring.components"),
                "shop.Stock=org.springframework.stereotype.Component");
        OrderTimeoutEngine engine = context.getBean(OrderTimeoutEngine.class);
        MockHttpServletResponse response = new MockHttpServletResponse();
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader indexed =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
            Thread.currentThread().setContextClassLoader(indexed);
            try (EngineDashboard dashboard =
                    new EngineDashboard(engine, engine.pauses(), context.getServletContext())) {
                dashboard.serve(new MockHttpServletRequest("GET", "/"), response, "/v1/status", false);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }

        assertThat(response.getContentAsString()).contains("\"paused\"");
    }

    @Test
    void aReceiversRetryButtonIsServed() throws Exception {
        assertProblem(as("WRITE", post(PATH + "/v1/webhooks/unknown/replay")), 404, "webhook_not_found");
    }

    @Test
    void theShopsMvcDoesNotTouchTheDashboard() throws Exception {
        assertThat(as("READ", get(PATH + "/v1/status")).getContentAsString())
                .startsWith("{\"status\":")
                .contains("pendingTimers");
        assertThat(as("READ", get(PATH + "/v1/orders?customerId=" + id).header("Status", "PAID"))
                        .getContentAsString())
                .contains(id);
        assertProblem(as("READ", get(PATH + "/v1/orders/unknown")), 404, "order_not_found");
        assertProblem(as("READ", get(PATH + "/v1/orders?colour=red")), 400, "unknown_parameter");
    }

    @Test
    void theDashboardDoesNotTouchTheShop() throws Exception {
        assertThat(as("WRITE", get("/cn/main/drinks/tea").header("Tenant", "a")).getContentAsString())
                .isEqualTo("{\"wrapped\":{\"short_name\":\"tea\"}}");
        for (String path : List.of("/index.html", "/assets/main.js", "/v1/status")) {
            assertThat(as("WRITE", get(path)).getContentAsString())
                    .isEqualTo("{\"wrapped\":[\"NoResourceFoundException\"]}");
        }
        assertThat(mvc.perform(get(PATH + "/v1/status").header("User", "READ"))
                        .andReturn()
                        .getRequest()
                        .getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE))
                .isEqualTo(PATH + "/**");
    }

    @Test
    void itLiesUnderTheContextPathAndTheServletPath() throws Exception {
        assertThat(as(
                                "READ",
                                get("/shop/api" + PATH + "/v1/orders/" + id)
                                        .contextPath("/shop")
                                        .servletPath("/api"))
                        .getContentAsString())
                .contains("\"status\":\"PENDING\"");
    }

    private MockHttpServletRequestBuilder cancel() {
        return post(PATH + "/v1/orders/" + id + "/cancel");
    }

    private boolean isCancelled() {
        return timeouts.find(id).orElseThrow().status() == OrderInfo.Status.CANCELLED;
    }

    private MockHttpServletResponse as(String user, MockHttpServletRequestBuilder call) throws Exception {
        return mvc.perform(call.header("User", user)).andReturn().getResponse();
    }

    private static void assertProblem(MockHttpServletResponse response, int status, String code) throws Exception {
        assertThat(response.getContentAsString()).startsWith("{\"type\"").contains("\"code\":\"" + code + "\"");
        assertThat(response.getStatus()).isEqualTo(status);
    }
}
