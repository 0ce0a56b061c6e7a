package io.ordertimeout.spring.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.domain.value.InvalidValueException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.ClassUtils;

/** With {@code backend=redis} and no URL of its own, the backend connects as Spring Boot would. */
class ApplicationRedisTest {
    private static final String PREFIX = "spring.data.redis.";

    private final DefaultListableBeanFactory beans = new DefaultListableBeanFactory();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout=1s                                               | redis://localhost:6379/0
            host=::1 port=7000 database=2 password=p@ss+:1           | redis://:p%40ss%2B%3A1@[::1]:7000/2
            host=cache username=shop                                 | redis://shop:@cache:6379/0
            host=cache ssl.enabled=true                              | rediss://cache:6379/0
            host=cache ssl.enabled=yes                               | rediss://cache:6379/0
            host=cache ssl.enabled=false ssl.bundle=shop             | redis://cache:6379/0
            host=cache ssl.bundle= url= password=                    | redis://cache:6379/0
            url=redis://:pw@cache:7000 ssl.enabled=true              | rediss://:pw@cache:7000/0
            url=rediss://pw@cache:7000/3 ssl.enabled=false           | rediss://pw@cache:7000/3
            url=rediss://cache:7000?verifyPeer=NONE                  | rediss://cache:7000/0
            url=redis://cache:7000 host=other password=pw database=2 | redis://cache:7000/0
            cluster.nodes=one:7000,two:7001 password=pw database=2   | redis://:pw@one:7000,two:7001
            cluster.nodes=::1:7000,[::2]:7001                        | redis://[::1]:7000,[::2]:7001
            cluster.nodes=one:7000 url=rediss://shop:pw@cache:1/2    | rediss://shop:pw@one:7000
            sentinel.master=m sentinel.nodes=a:1,b:2 cluster.nodes=c:3 database=2 | redis-sentinel://a:1,b:2/2#m
            sentinel.master=m sentinel.nodes=a:1 url=rediss://:pw@cache:1/3       | rediss-sentinel://:pw@a:1/3#m
            sentinel.master=m sentinel.nodes=a:1 sentinel.username=u sentinel.password=p&w | redis-sentinel://a:1/0?sentinelUsername=u&sentinelPassword=p%26w#m
            """)
    void readsTheSettingsOfBoot3And4(String settings, String url) {
        assertThat(urlOf(PREFIX, settings)).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host=cache username=shop                                      | redis://cache:6379/0
            url=redis://:pw@cache:7000 ssl=true                           | rediss://:pw@cache:7000/0
            url=redis://:pw@cache:7000/3 database=2 password=other        | redis://:pw@cache:7000/2
            cluster.nodes=one:7000 url=rediss://:other@cache:1 password=pw | rediss://:pw@one:7000
            """)
    void readsTheSettingsOfBoot2(String settings, String url) {
        assertThat(urlOf("spring.redis.", settings)).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ssl.bundle=shop                     | spring.data.redis.ssl.bundle cannot be used
            masterreplica.nodes=one:1,two:2     | spring.data.redis.masterreplica.nodes cannot be used
            url=http://:hunter2@cache           | spring.data.redis.url must look like
            url=redis://:hunter2#1@cache        | spring.data.redis.url must look like
            host=cache/1 password=hunter2       | spring.data.redis must
            sentinel.master=m password=hunter2  | spring.data.redis must
            sentinel.nodes=a:1 password=hunter2 | spring.data.redis must
            """)
    void refusesUnderTheNameThatTheApplicationUsed(String settings, String message) {
        assertThatThrownBy(() -> urlOf(PREFIX, settings))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesToGuessWhereRedissonsOwnFileHasTheAddress() {
        assertThatThrownBy(() -> urlOf("spring.redis.", "redisson.file=classpath:redisson.yaml"))
                .hasMessageContainingAll("spring.redis.redisson.file", "Set order-timeout.redis.url");
    }

    @Test
    void refusesToGuessWhereABeanHasTheAddress() {
        beans.registerSingleton("redisContainer", new DataRedisConnectionDetails() {});

        assertThatThrownBy(() -> urlOf(PREFIX, "host=cache"))
                .hasMessageContainingAll("redisContainer", "Set order-timeout.redis.url");
        assertThat(urlOf("order-timeout.", "redis.url=redis://own")).isEqualTo("redis://own");
    }

    @Test
    void acceptsTheBeanThatBootMakesFromTheSettings() {
        String type = DataRedisConnectionDetails.class.getPackageName() + ".PropertiesDataRedisConnectionDetails";
        beans.registerBeanDefinition("details", new RootBeanDefinition(ClassUtils.resolveClassName(type, null)));

        assertThat(urlOf(PREFIX, "host=cache")).isEqualTo("redis://cache:6379/0");
    }

    @Test
    void withoutLettuceNamesOnlyTheSettingThatTheApplicationHas() {
        ClassLoader usual = ClassUtils.overrideThreadContextClassLoader(new FilteredClassLoader("io.lettuce"));
        try {
            assertThatThrownBy(() -> urlOf(PREFIX, "host=cache"))
                    .hasMessageStartingWith("order-timeout.backend=redis needs io.lettuce:lettuce-core")
                    .hasMessageNotContaining("redis.url");
        } finally {
            ClassUtils.overrideThreadContextClassLoader(usual);
        }
    }

    private String urlOf(String prefix, String settings) {
        Map<String, Object> values = new HashMap<>(Map.of("order-timeout.backend", "redis"));
        for (String setting : settings.split(" ", -1)) {
            String[] pair = setting.split("=", 2);
            values.put(prefix + pair[0], pair[1]);
        }
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        environment.getPropertySources().addFirst(new MapPropertySource("shop", values));
        return SettingsBinder.inApplication(environment, beans)
                .bind(OrderTimeoutProperties.class)
                .redis()
                .url();
    }
}
