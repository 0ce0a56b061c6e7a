package io.ordertimeout.spring.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.ordertimeout.spring.NewOrder;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Metadata comes back equal, or is refused at the call. The compatibility tests run this on each Spring Boot's Jackson. */
public class ValuesTest {
    record Coupon(String code, Optional<String> campaign) {}

    record Price(BigDecimal amount) {}

    record Times(OffsetDateTime offset, ZonedDateTime zoned, LocalDateTime local, Instant at, Duration length) {}

    record Tags(Set<String> tags, long id, double weight) {}

    record Renamed(@JsonProperty("sku_code") String sku) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Parcel.class, name = "parcel"))
    interface Shipment {}

    record Parcel(int grams) implements Shipment {}

    record Shipped(Shipment shipment) {}

    interface Discount {}

    record Percent(int off) implements Discount {}

    record Discounted(Discount discount) {}

    /** Its getter's name is not its field's, so only the constructor can fill it. */
    public static final class OnlyAConstructor {
        private final String article;
        private final int count;

        public OnlyAConstructor(String sku, int count) {
            this.article = sku;
            this.count = count;
        }

        public String getSku() {
            return article;
        }

        public int getCount() {
            return count;
        }
    }

    public static final class OneArgument {
        private final String sku;

        public OneArgument(String sku) {
            this.sku = sku;
        }

        public String getSku() {
            return sku;
        }
    }

    /** What Lombok's {@code @Value @Builder} makes. */
    public static final class Built {
        private final boolean isGift;
        private final String uId;
        private final List<OneArgument> items;

        Built(boolean isGift, String uId, List<OneArgument> items) {
            this.isGift = isGift;
            this.uId = uId;
            this.items = items;
        }

        public boolean isGift() {
            return isGift;
        }

        public String getUId() {
            return uId;
        }

        public List<OneArgument> getItems() {
            return items;
        }
    }

    /** What Lombok's {@code @Data} makes, with a getter that never answers the same twice. */
    public static final class Mutable {
        private String sku;

        public String getSku() {
            return sku;
        }

        public void setSku(String sku) {
            this.sku = sku;
        }

        public long getReadAt() {
            return System.nanoTime();
        }
    }

    public static final class Forgetful {
        @JsonIgnore
        public String article;

        public String getSku() {
            return article;
        }
    }

    static Stream<Object> values() {
        Mutable mutable = new Mutable();
        mutable.setSku("tea");
        ZonedDateTime time = ZonedDateTime.parse("2027-03-01T10:00:00.123456789+08:00[Asia/Shanghai]");
        return Stream.of(
                new Coupon("TEN", Optional.of("spring")),
                new Coupon("TEN", Optional.empty()),
                new Price(new BigDecimal("1.50")),
                new Price(new BigDecimal("100.000000000000000000010")),
                new Times(
                        time.toOffsetDateTime(), time, time.toLocalDateTime(), time.toInstant(), Duration.ofMillis(1)),
                new Tags(Set.of("a", "b", "c", "d"), Long.MAX_VALUE, 0.1),
                new Renamed("tea"),
                new Shipped(new Parcel(500)),
                new OnlyAConstructor("tea", 2),
                new OneArgument("tea"),
                new Built(true, "u1", List.of(new OneArgument("tea"))),
                mutable);
    }

    @ParameterizedTest
    @MethodSource("values")
    void aRecordOrBeanComesBackEqual(Object value) {
        assertThat(stored(value, value.getClass())).usingRecursiveComparison().isEqualTo(value);
    }

    @Test
    void aMapATreeAndTextComeBackEqual() {
        Map<String, Object> map = Map.of("price", new BigDecimal("1.50"), "skus", List.of("tea"), "count", 2);
        JsonNode tree = JsonNodeFactory.instance.objectNode().put("sku", "tea").put("count", 2);

        assertThat((Object) stored(map, Map.class)).isEqualTo(map);
        assertThat((Object) stored(tree, JsonNode.class)).isEqualTo(tree);
        assertThat(stored("{\"price\":1.50}", String.class)).isEqualTo("{\"price\":1.50}");
    }

    @Test
    void aValueThatCouldNotBeReadBackIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NewOrder.of("A1").metadata(new Discounted(new Percent(10))))
                .withMessageStartingWith("metadata would not come back as " + Discounted.class.getName())
                .withMessageContaining("Pass a Map");
    }

    @Test
    void aValueThatWouldLoseAPropertyIsRefused() {
        Forgetful value = new Forgetful();
        value.article = "tea";

        assertThatIllegalArgumentException()
                .isThrownBy(() -> NewOrder.of("A1").metadata(value))
                .withMessageContaining("\"sku\" would be lost");
    }

    @Test
    void anAnonymousClassIsReadAsAnother() {
        String sku = "tea".strip();
        Object value = new Object() {
            @JsonProperty("sku")
            String sku() {
                return sku;
            }
        };

        assertThat(stored(value, OneArgument.class).getSku()).isEqualTo("tea");
    }

    protected static <T> T stored(Object value, Class<T> type) {
        return JsonText.read("metadata", NewOrder.of("A1").metadata(value).metadata(), type);
    }
}
