package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeoutOperations.Issue;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A handler that fails for good, as its shop sees and mends that from inside. */
class OperationsTest {
    static class Mail {
        volatile boolean down = true;

        @OnTimer("mail")
        public void send(String key) {
            if (down) {
                throw new IllegalStateException("No mail server");
            }
        }
    }

    @Test
    void aDeadDeliveryIsReplayedFromAReadOnlyJpaTransaction() {
        try (RunningShop running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JPA)
                .sources(Mail.class)
                .properties("order-timeout.handlers.retry-delays=1ms")
                .run())) {
            OrderTimeoutOperations operations = running.bean(OrderTimeoutOperations.class);
            running.bean(Timers.class).set("mail", "u7", Duration.ZERO);
            await().untilAsserted(() ->
                    assertThat(operations.issues()).extracting(Issue::code).containsExactly("dead_deliveries"));

            running.bean(Mail.class).down = false;
            TransactionTemplate readOnly = new TransactionTemplate(running.bean(PlatformTransactionManager.class));
            readOnly.setReadOnly(true);
            readOnly.executeWithoutResult(status -> assertThat(
                            operations.replay(operations.failed(1).get(0).id()))
                    .isTrue());

            await().until(() -> operations.failed(1).isEmpty());
        }
    }
}
