package io.ordertimeout.adapter.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.RedisURI;
import io.lettuce.core.SslVerifyMode;
import io.ordertimeout.domain.value.InvalidValueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisSettingsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://localhost",
                " redis://:hunter2@localhost:6380/3\r\n",
                "rediss://shop:hunter2%40%23@cache.example:6380?verifyPeer=CA",
                "redis://:hunter2@redis_1:6379",
                "redis://[::1]:6379",
                "redis://cache?DB=2&clientName=shop",
                "redis-sentinel://one?sentinelPassword=hunter2#shop",
                "redis-sentinel://:hunter2@one:26379,two:26379/2#shop",
                "rediss-sentinel://one:26379?sentinelMasterId=shop"
            })
    void takesAUrlAndHidesItsPassword(String url) {
        RedisSettings settings = new RedisSettings(url, "shop:", true);

        assertThat(settings.url()).isEqualTo(url.strip());
        assertThat(settings.toString()).contains("://").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost:6379",
                "http://:hunter2@localhost",
                "redis://",
                "redis://:hunter2",
                "redis://:hunter2@",
                "redis://:hunter2@localhost:port",
                "redis://:hunter2@localhost:99999",
                "redis://:hunter2@localhost/first",
                "redis://shop:hunter2#1@localhost",
                "redis://shop:123/hunter2@localhost",
                "rediss://:hunter2@cache?verifyPeer=false",
                "redis://:hunter2%zz@localhost",
                "redis-sentinel://:hunter2@localhost:26379"
            })
    void refusesAMalformedUrlWithoutRepeatingIt(String url) {
        assertThatThrownBy(() -> new RedisSettings(url, "shop:", true))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("order-timeout.redis.url")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://:hunter2@cache?ssl=true",
                "redis://cache?verifyPeer=FULL",
                "redis-sentinel://one?db=1&tls=1#shop"
            })
    void refusesAnOptionForTlsWhereThePasswordWouldGoInClear(String url) {
        assertThatThrownBy(() -> new RedisSettings(url, "shop:", true))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContainingAll("order-timeout.redis.url", "rediss")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void givesEachNodeOfAClusterTheTlsSettings() {
        assertThat(RedisUrl.parse("rediss://one:7000,node_2:7001,[::1]?verifyPeer=CA"))
                .allMatch(node -> node.isSsl() && node.getVerifyMode() == SslVerifyMode.CA)
                .extracting(RedisURI::getPort)
                .containsExactly(7000, 7001, 6379);
    }

    @Test
    void givesTheSentinelsTheTlsOptionToo() {
        assertThat(RedisUrl.parse("rediss-sentinel://one,two?verifyPeer=CA#shop")
                        .get(0)
                        .getSentinels())
                .extracting(RedisURI::getVerifyMode)
                .containsExactly(SslVerifyMode.CA, SslVerifyMode.CA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis://shop_redis_1:6380", "redis://:p@ss@cache:6380/1"})
    void findsThePortWhereLettuceAloneWouldNot(String url) {
        assertThat(RedisUrl.parse(url).get(0).getPort()).isEqualTo(6380);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "my shop:", "{shop}:", "店:"})
    void refusesAnUnusablePrefix(String prefix) {
        assertThatThrownBy(() -> new RedisSettings("redis://localhost", prefix, true))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("order-timeout.redis.key-prefix");
    }
}
