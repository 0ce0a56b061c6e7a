package io.ordertimeout.adapter.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.RedisURI;
import io.lettuce.core.SslVerifyMode;
import io.ordertimeout.domain.value.InvalidValueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                "redis://:hunter2 1@localhost",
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
    @CsvSource({
        "redis://:hunter2@cache?ssl=true, option ssl",
        "redis://cache?password=hunter2, option password",
        "redis://cache?timeout=10s, option timeout",
        "redis://cache?verifyPeer=FULL, option verifyPeer",
        "rediss://cache?verifyPeer=false, option verifyPeer",
        "redis://cache?db=two, option db",
        "redis://cache?clientName=, option clientName",
        "redis://cache/1?database=2, option database",
        "redis://cache?db=1&database=2, option database",
        "redis://cache?sentinelPassword=hunter2, option sentinelPassword",
        "redis://cache?sentinelMasterId=shop, option sentinelMasterId",
        "redis://cache#shop, #master-name",
        "redis-sentinel://one?sentinelMasterId=a#b, option sentinelMasterId",
        "redis-sentinel://one?sentinelPassword=a&hunter2=b#shop, after sentinelPassword",
        "redis://cache?hunter2, name=value"
    })
    void refusesByNameAnOptionThatWouldHaveNoEffect(String url, String name) {
        assertThatThrownBy(() -> new RedisSettings(url, "shop:", true))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("order-timeout.redis.url")
                .hasMessageContaining(name)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void givesTheSentinelsTheTlsOptionToo() {
        assertThat(RedisUrl.parse("rediss-sentinel://one,two?verifyPeer=CA#shop")
                        .getSentinels())
                .extracting(RedisURI::getVerifyMode)
                .containsExactly(SslVerifyMode.CA, SslVerifyMode.CA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis://shop_redis_1:6380", "redis://:p@ss@cache:6380/1"})
    void findsThePortWhereLettuceAloneWouldNot(String url) {
        assertThat(RedisUrl.parse(url).getPort()).isEqualTo(6380);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "my shop:", "{shop}:", "店:"})
    void refusesAnUnusablePrefix(String prefix) {
        assertThatThrownBy(() -> new RedisSettings("redis://localhost", prefix, true))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageStartingWith("order-timeout.redis.key-prefix");
    }
}
