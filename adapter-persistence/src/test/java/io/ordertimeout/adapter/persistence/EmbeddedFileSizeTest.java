package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EmbeddedFileSizeTest {

    private static final int ORDERS = 6_000;
    private static final int METADATA_BYTES = 2_000;

    @TempDir
    Path folder;

    @Test
    void afterACleanStopTheFileIsAtMostTwiceItsData() throws IOException {
        Random random = new Random(1);
        List<String> ids = Stream.generate(() -> Long.toHexString(random.nextLong()))
                .limit(ORDERS)
                .toList();
        try (SqlStores stores = TestDatabase.open(DatabaseSettings.embedded(folder))) {
            Chunks.of(ids, 50)
                    .forEach(chunk -> stores.orders()
                            .addIfAbsent(chunk.stream()
                                    .map(id -> order(id, random, stores.clock().instant()))
                                    .toList()));
        }
        assertThat(size()).isLessThan(2L * ORDERS * METADATA_BYTES);

        try (SqlStores stores = TestDatabase.open(DatabaseSettings.embedded(folder))) {
            stores.orders().changeSkippingLocked(ids.subList(0, ORDERS / 2), (order, now) -> order.cancel(null, now));
            stores.events().number();
            await().pollInterval(Duration.ofMillis(1))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> !stores.purger().deleteSome(stores.clock().instant())
                            && stores.orderSearch()
                                    .list(OrderCriteria.of(OrderStatus.CANCELLED), null, 1)
                                    .items()
                                    .isEmpty());
        }
        assertThat(size()).isLessThan((long) ORDERS * METADATA_BYTES);

        try (SqlStores stores = TestDatabase.open(DatabaseSettings.embedded(folder))) {
            assertThat(stores.orders().find(ids).size()).isEqualTo(ORDERS / 2);
        }
    }

    private long size() throws IOException {
        return Files.size(folder.resolve("order-timeout.mv.db"));
    }

    /** With metadata that does not compress. */
    private static PlacedOrder order(String id, Random random, Instant now) {
        byte[] noise = new byte[METADATA_BYTES * 3 / 4];
        random.nextBytes(noise);
        OrderTerms terms = new OrderTerms(
                id,
                null,
                Reminders.NONE,
                null,
                Money.UNSTATED,
                new JsonObject("{\"a\":\"" + Base64.getEncoder().encodeToString(noise) + "\"}"));
        return new PlacedOrder(Order.place(terms, StoreTest.HOUR, now), terms);
    }
}
