package io.ordertimeout.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

class SettingsTest {
    private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
    private static final String YAML = """
            # 订单超时
            order-timeout:
              defaultTimeout: 1h30m
              data-dir: var
              polling:
              ignored-events: [order.cancelled, audit]
              api-keys:
                - 0123456789abcdef
                - fedcba9876543210
              redis:
                url: redis://cache:6379/2
                configure-notifications: off
              webhooks:
                stock-room:
                  url: http://stock_room:8000/hook
                  secret:
                    - %s
                    - whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
                  types: [order.cancelled, timer.fired]
                  retry-delays: 1s, 2m
            """.formatted(SECRET);

    @Test
    void defaults() {
        Settings settings = read();

        assertThat(settings.starter().effectiveBackend()).isEqualTo(Backend.DELAY_QUEUE);
        assertThat(settings.starter().defaultTimeout()).isEqualTo(Duration.ofMinutes(15));
        assertThat(settings.jar().database().url())
                .contains(Path.of("data").toAbsolutePath().toString());
        assertThat(settings.starter().paymentCheck()).isNull();
        assertThat(settings.starter().retention()).isNull();
    }

    @Test
    void yamlReadsTheSameHoweverItWasSaved() throws IOException {
        Settings clean = read(yaml(YAML.getBytes(StandardCharsets.UTF_8)));
        String windows = "\uFEFF" + YAML.replace("\n", "\r\n");

        assertThat(clean.starter().effectiveBackend()).isEqualTo(Backend.REDIS);
        assertThat(clean.starter().defaultTimeout()).isEqualTo(Duration.ofMinutes(90));
        assertThat(clean.starter().redis().configureNotifications()).isFalse();
        assertThat(clean.jar().access().keys()).containsExactly("0123456789abcdef", "fedcba9876543210");
        assertThat(clean.starter().ignoredEvents()).containsExactlyInAnyOrder("order.cancelled", "audit");
        assertThat(clean.starter().toWebhooks().get(0).endpoint().secrets())
                .containsExactly(SECRET, "whsec_" + "A".repeat(32));
        assertThat(clean.starter().toWebhooks().get(0).retryDelays())
                .containsExactly(Duration.ofSeconds(1), Duration.ofMinutes(2));
        assertThat(clean.starter().toWebhooks().get(0).filter().types())
                .containsExactlyInAnyOrder(EventType.ORDER_CANCELLED, EventType.TIMER_FIRED);
        assertThat(read(yaml(windows.getBytes(StandardCharsets.UTF_8))))
                .usingRecursiveComparison()
                .isEqualTo(clean);
        assertThat(read(yaml(windows.getBytes(StandardCharsets.UTF_16LE))))
                .usingRecursiveComparison()
                .isEqualTo(clean);
    }

    @Test
    void theFirstLineOfAPropertiesFileCountsAfterAByteOrderMark() throws IOException {
        byte[] file = "\uFEFForder-timeout.backend=polling\r\n".getBytes(StandardCharsets.UTF_8);

        assertThat(read(new PropertiesPropertySourceLoader()
                                .load("file", new ByteArrayResource(file))
                                .get(0))
                        .starter()
                        .effectiveBackend())
                .isEqualTo(Backend.POLLING);
    }

    @Test
    void variablesOverrideAFileInEitherSpellingAndKubernetesOwnArePassedOver() throws IOException {
        PropertySource<?> variables = new SystemEnvironmentPropertySource(
                "variables",
                Map.of(
                        "ORDER_TIMEOUT_WEBHOOKS_STOCK_ROOM_MAX_CONCURRENCY", "4",
                        "ORDERTIMEOUT_DEFAULTTIMEOUT", "5m",
                        "ORDER_TIMEOUT_API_KEYS_0", "aaaaaaaaaaaaaaaa",
                        "ORDER_TIMEOUT_PORT", "tcp://10.0.0.1:8080",
                        "ORDER_TIMEOUT_PORT_8080_TCP_ADDR", "10.0.0.1",
                        "ORDER_TIMEOUT_SERVICE_PORT_HTTP", "8080",
                        "ORDER_TIMEOUT_REDIS_SERVICE_HOST", "10.0.0.2",
                        "ORDER_TIMEOUT_REDIS_PORT", "tcp://10.0.0.2:6379"));

        Settings settings = read(variables, yaml(YAML.getBytes(StandardCharsets.UTF_8)));

        assertThat(settings.starter().toWebhooks())
                .singleElement()
                .extracting(webhook -> webhook.endpoint().maxConcurrency())
                .isEqualTo(4);
        assertThat(settings.starter().defaultTimeout()).isEqualTo(Duration.ofMinutes(5));
        assertThat(settings.jar().access().keys()).containsExactly("aaaaaaaaaaaaaaaa");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order-timeout.backend=kafka                       | order-timeout.backend must be one of redis, delay-queue, polling
            order-timeout.backend=redis                       | order-timeout.redis.url must be set
            order-timeout.bakend=polling                      | order-timeout.bakend is not a setting
            order-timeout.api-keys:hunter2=                   | order-timeout.api-keys... is not a setting
            spring.datasource.url= spring.datasource.password=hunter2 | spring.datasource.url must be set
            ORDER_TIMEOUT_REDIS_ULR=redis://:hunter2@cache    | ORDER_TIMEOUT_REDIS_ULR is not a setting
            ORDER_TIMEOUT_PORT=9090                           | ORDER_TIMEOUT_PORT is not a setting
            order-timeout.webhooks.shop.uri=http://shop       | order-timeout.webhooks.shop.uri is not a setting
            order-timeout.default-timeout=30                  | order-timeout.default-timeout must be a duration with its unit
            order-timeout.polling.interval=2s                 | order-timeout.polling.interval must be at most 1s
            order-timeout.redis.url=http://:hunter2@cache     | order-timeout.redis.url
            order-timeout.redis.configure-notifications=maybe | must be true or false
            order-timeout.api-keys=hunter2                    | order-timeout.api-keys must each be at least 16
            order-timeout.api-keys=${NOT_SET_ANYWHERE}        | placeholder whose variable is not set
            spring.datasource.url=jdbc:mysql://${NOT_SET}/db?password=hunter2 | spring.datasource.url has a ${...} placeholder
            order-timeout.webhooks.shop.url=http://shop       | openssl rand -base64 32
            order-timeout.webhooks.shop.secret=hunter2        | order-timeout.webhooks.shop.url must be an http
            order-timeout.webhooks.shop.types=order.canceled  | order.cancelled
            order-timeout.payment-check.url=                  | order-timeout.payment-check.url must be an http
            spring.datasource.url=mysql://u:hunter2@db/shop   | spring.datasource.url must look like jdbc:mysql://
            server.address=0.0.0.0                            | order-timeout.api-keys must be set
            server.address=                                   | order-timeout.api-keys must be set
            server.address=0.0.0.0 order-timeout.api-keys=hunter2hunter2hunter2 | order-timeout.data-dir must be set
            order-timeout.payment-check.url=http://shop order-timeout.payment-check.secret=whsec_hunter2 | payment-check.secret must be whsec_
            order-timeout.payment-check.url=http://shop order-timeout.payment-check.secret=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA,hunter2 | payment-check.secret must be whsec_
            order-timeout.ignored-events=welcome/hunter2      | order-timeout.ignored-events must be 1 to 64 of
            """)
    void refusesWithTheNameAndTheCureButNeverTheValue(String flags, String message) {
        Map<String, Object> values = Stream.of(flags.split(" ", -1))
                .map(flag -> flag.split("=", 2))
                .collect(Collectors.toMap(flag -> flag[0], flag -> flag[1]));

        assertThatThrownBy(() -> read(new MapPropertySource("flags", values)))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private record Settings(OrderTimeoutProperties starter, ServiceSettings jar) {}

    private static PropertySource<?> yaml(byte[] file) throws IOException {
        return new YamlPropertySourceLoader()
                .load("file", new ByteArrayResource(file))
                .get(0);
    }

    private static Settings read(PropertySource<?>... sources) {
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        List.of(sources).forEach(environment.getPropertySources()::addLast);
        environment.getPropertySources().addLast(new MapPropertySource("jar", Map.of("server.address", "127.0.0.1")));
        SettingsBinder binder = new SettingsConfiguration().settingsBinder(environment);
        OrderTimeoutProperties starter = binder.bind(OrderTimeoutProperties.class);
        // The wiring asks for it once it knows that there is no PaymentCheck bean.
        starter.toPaymentCheck(false);
        return new Settings(starter, ServiceSettings.read(binder, environment));
    }
}
