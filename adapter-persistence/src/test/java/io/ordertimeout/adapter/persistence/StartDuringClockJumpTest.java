package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.ServerClock;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class StartDuringClockJumpTest {
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void anInstanceThatStartsDuringAJumpWaitsForItsEnd(DatabaseProduct product) throws Exception {
        ServerClock clock = ServerClock.ofNewServer(product);
        try (DatabaseServer server = clock.server()) {
            DatabaseSettings settings = server.settings(server.newSchema());
            try (SqlStores running = TestDatabase.open(settings)) {
                clock.setAhead(Duration.ofHours(1));
                CompletableFuture<Instant> firstTime = CompletableFuture.supplyAsync(() -> {
                    try (SqlStores starting = TestDatabase.open(settings)) {
                        return starting.clock().instant();
                    }
                });
                await().during(Duration.ofSeconds(2)).until(() -> !firstTime.isDone());

                clock.setAhead(Duration.ZERO);

                assertThat(firstTime.get(1, TimeUnit.MINUTES))
                        .isCloseTo(running.clock().instant(), within(Duration.ofMinutes(1)));
            }
        }
    }
}
