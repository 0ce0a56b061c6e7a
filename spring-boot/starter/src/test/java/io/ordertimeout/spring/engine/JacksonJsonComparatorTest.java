package io.ordertimeout.spring.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.value.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JacksonJsonComparatorTest {

    @Test
    void theOrderOfMembersAndTheSpellingOfTextDoNotCount() {
        assertThat(same(
                        "{\"a\":[{\"x\":1e999999999999,\"y\":null}],\"b\":\"\\u00e9\"}",
                        "{\"b\":\"é\",\"a\":[{\"y\":null,\"x\":1e999999999999}]}"))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[1,2]|[2,1]",
                "1.10|1.1",
                "1|\"1\"",
                "null|\"null\"",
                "{}|[]",
                "{}|{\"a\":null}",
                "123456789012345678901234567890|123456789012345678901234567891"
            })
    void everythingElseDoes(String a, String b) {
        assertThat(same("{\"v\":" + a + "}", "{\"v\":" + b + "}")).isFalse();
    }

    @Test
    void numbersMayBeLongerThanJacksonAllowsByDefault() {
        String digits = "7".repeat(3_000);

        assertThat(same("{\"a\":" + digits + ",\"b\":1}", "{\"b\":1,\"a\":" + digits + "}"))
                .isTrue();
    }

    private static boolean same(String a, String b) {
        return new JacksonJsonComparator().test(new JsonObject(a), new JsonObject(b));
    }
}
