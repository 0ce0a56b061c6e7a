package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;

@ExtendWith(OutputCaptureExtension.class)
class ListsTest {
    /** Its first two lists each lock one hot row, wait for each other, and go for the other's. */
    static class HotRows {
        final Queue<Integer> sizes = new ConcurrentLinkedQueue<>();
        private final AtomicInteger calls = new AtomicInteger();
        private final CountDownLatch bothHoldOne = new CountDownLatch(2);
        private final JdbcTemplate sql;

        HotRows(JdbcTemplate sql) {
            this.sql = sql;
        }

        @OnOrderCancelled(maxBatch = 10)
        void release(List<String> ids) throws InterruptedException {
            sizes.add(ids.size());
            for (String item : calls.incrementAndGet() == 1 ? List.of("cup", "tea") : List.of("tea", "cup")) {
                sql.update("UPDATE stock SET returned = returned + ? WHERE id = ?", ids.size(), item);
                bothHoldOne.countDown();
                bothHoldOne.await();
            }
        }
    }

    static class TooLong {
        @OnOrderCancelled(maxBatch = 501)
        void release(List<String> ids) {}
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void listsThatDeadlockAreLoggedAndComeAgainAtOnceAndShorter(Shop.Schema schema, CapturedOutput log) {
        try (Shop shop = Shop.start(schema, List.of(HotRows.class), "order-timeout.handlers.retry-delays=1h")) {
            shop.sql().update("INSERT INTO stock VALUES ('cup', 0), ('tea', 0)");

            shop.timeouts()
                    .placeAll(IntStream.range(0, 20)
                            .mapToObj(n -> NewOrder.of("A" + n).timeout(Shop.SOON))
                            .toList());

            await().until(() -> shop.count("stock WHERE returned = 20") == 2);
            assertThat(shop.bean(HotRows.class).sizes)
                    .allMatch(size -> size <= 10)
                    .contains(5);
            assertThat(log).contains("in a deadlock");
        }
    }

    @Test
    void aListCannotBeLongerThan500() {
        assertThatThrownBy(() -> Shop.start(Shop.Schema.inMemory(), List.of(TooLong.class)))
                .hasStackTraceContaining("maxBatch must be from 1 to 500");
    }
}
