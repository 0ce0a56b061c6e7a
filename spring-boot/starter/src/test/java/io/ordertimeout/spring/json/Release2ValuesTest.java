package io.ordertimeout.spring.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.ordertimeout.spring.json.ValuesTest.Built;
import io.ordertimeout.spring.json.ValuesTest.Times;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What release 2.0 stored on Spring Boot 4, where Jackson 2 has no modules but the starter's. */
class Release2ValuesTest {
    public static final class RenamedInItsConstructor {
        private final String sku;

        @JsonCreator
        public RenamedInItsConstructor(@JsonProperty("sku_code") String sku) {
            this.sku = sku;
        }

        public String getSku() {
            return sku;
        }
    }

    @Test
    void aNameInAConstructorDoesNotRenameTheStoredProperty() {
        assertThat(JsonText.read("metadata", "{\"sku\":\"tea\"}", RenamedInItsConstructor.class)
                        .getSku())
                .isEqualTo("tea");
    }

    /** Or placing an order again that release 2.0 placed would be a conflict. */
    @Test
    void propertiesKeepTheirNames() {
        assertThat(JsonText.write("metadata", new Built(true, "u1", List.of())))
                .contains("\"gift\":true", "\"uid\":\"u1\"");
    }

    @Test
    void timesAreTheSameInstants() {
        Times times = JsonText.read("metadata", """
                {"offset": "2027-03-01T10:00:00+08:00", "zoned": "2027-03-01T10:00:00+08:00", "length": 90.000000000,
                 "local": "2027-03-01T10:00:00", "at": "2027-03-01T02:00:00Z", "dropped since": 1}""", Times.class);

        assertThat(List.of(times.offset().toInstant(), times.zoned().toInstant(), times.at()))
                .containsOnly(Instant.parse("2027-03-01T02:00:00Z"));
        assertThat(times.local()).isEqualTo("2027-03-01T10:00:00");
        assertThat(times.length()).hasSeconds(90);
    }
}
