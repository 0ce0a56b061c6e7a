package io.ordertimeout.spring.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.application.delivery.RetryDelays;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** The jar's {@code SettingsTest} covers files, variables and most refusals. */
class SettingsBinderTest {
    private static final String KEY = "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
    private static final String SHOP = "webhooks.shop.url=http://u:hunter2@shop webhooks.shop.secret=" + KEY;
    private static final String CHECK = "payment-check.url=http://u:hunter2@shop payment-check.secret=" + KEY;

    @Test
    void anEndpointNeedsOnlyItsUrlAndSecret() {
        OrderTimeoutProperties settings = bind(SHOP + " " + CHECK);
        Webhook webhook = settings.toWebhooks().get(0);

        assertThat(webhook.endpoint())
                .isEqualTo(new Endpoint(
                        "shop",
                        URI.create("http://u:hunter2@shop"),
                        List.of("whsec_" + KEY),
                        16,
                        Duration.ofSeconds(15)));
        assertThat(webhook.filter()).isEqualTo(EventFilter.ALL);
        assertThat(webhook.retryDelays()).isEqualTo(RetryDelays.DEFAULT);
        assertThat(settings.toPaymentCheck(false).orElseThrow().cancelUnverifiedAfter())
                .isNull();
    }

    @Test
    void aBlankValueMeansTheDefault() {
        assertThat(
                        bind(
                                SHOP
                                        + " backend= default-timeout= retention= redis.url= redis.key-prefix= webhooks.shop.retry-delays=, webhooks.shop.timeout="))
                .isEqualTo(bind(SHOP));
    }

    @Test
    void webhooksWhoseNamesDifferByADashStayApart() {
        String settings = Stream.of("stock-room", "stockroom", "7")
                .map(name -> SHOP.replace(".shop.", "." + name + "."))
                .collect(Collectors.joining(" "));

        assertThat(bind(settings).toWebhooks()).map(Webhook::name).containsExactly("7", "stock-room", "stockroom");
    }

    @ParameterizedTest
    @EnumSource
    void eachBackendIsChosenByItsLabel(Backend backend) {
        assertThat(bind("redis.url=redis://cache backend=" + backend.label()).backend())
                .isEqualTo(backend);
    }

    @Test
    void printsNoSecret() {
        assertThat(bind(SHOP + " " + CHECK + " redis.url=redis://:hunter2@cache")
                        .toString())
                .doesNotContain("hunter2", KEY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            webhooks.shop.max-concurrency=513           | webhooks.shop.max-concurrency must be a whole number from 1 to 512
            webhooks.shop.max-concurrency=hunter2       | webhooks.shop.max-concurrency must be a whole number
            webhooks.shop.timeout=11m                   | webhooks.shop.timeout must be at most 10m
            webhooks.shop.retry-delays=5s,30            | webhooks.shop.retry-delays must be a duration with its unit
            webhooks.shop.kinds=a/b                     | webhooks.shop.kinds must be
            webhooks.shop.url=http://hunter2@[          | webhooks.shop.url must be an http
            webhooks.other.timeout=                     | webhooks.other.url must be an http
            webhooks.a.b.url=http://shop                | webhooks.a.b.url must name its webhook
            payment-check.cancel-unverified-after=later | payment-check.cancel-unverified-after must be a duration
            schema=hunter2                              | schema must be one of migrate, validate
            default-timeout=0s                          | default-timeout must be above zero
            api-keys=hunter2                            | api-keys is not a setting
            """)
    void refusesByTheWholeName(String setting, String message) {
        assertThatThrownBy(() -> bind(SHOP + " " + CHECK + " " + setting))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("order-timeout." + message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static OrderTimeoutProperties bind(String settings) {
        Map<String, Object> values = new HashMap<>();
        Stream.of(settings.split(" ", -1))
                .map(setting -> setting.split("=", 2))
                .forEach(pair -> values.put("order-timeout." + pair[0], pair[1]));
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        environment.getPropertySources().addFirst(new MapPropertySource("test", values));
        return new SettingsBinder(environment, List.of(OrderTimeoutProperties.class))
                .bind(OrderTimeoutProperties.class);
    }
}
