package io.ordertimeout.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.systemtests.testing.Service;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One thing fails after another, and the dashboard names each cause and its cure. */
@Tag("slow")
class OutagesIT {
    @AutoClose
    private final DatabaseServer database = DatabaseProduct.MARIADB.start();

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @AutoClose
    private final Receiver paymentCheck = Receiver.start().answer(Answer.status(500));

    @AutoClose
    private final Service service = new Service();

    @AutoClose
    private final Browser page = new Browser();

    @Test
    void thePaymentCheckThenRedisThenTheDatabaseThenTheService() {
        String schema = database.newSchema();
        service.on(database, schema)
                .set("redis.url", redis.url())
                .set("payment-check.url", paymentCheck.url())
                .set("payment-check.secret", Receiver.SECRET)
                .start();
        page.open(service.url());

        service.api().place("unasked", "1ms");
        // Saves the test the wait until it counts as overdue.
        database.execute(
                schema,
                "UPDATE order_timeout_orders SET created_at = created_at - 60000, expires_at = expires_at - 60000");
        page.awaitText("#reasons", "the payment check gives no answer", "its URL, secret and answer");

        redis.kill();
        page.awaitText("#reasons", "The sweep handles timeouts", "Check that Redis runs");
        page.inChinese(() -> assertThat(page.awaitText("#reasons", "支付核查没有答复", "兜底扫描")
                        .replaceAll("redis://\\S+|order-timeout[\\w.]+|Redis", ""))
                .doesNotContainPattern("[a-z]{2}"));

        database.process().close();
        page.awaitText("#outage", "cannot reach its database", "Bring the database back", "Last contact");

        service.close();
        page.awaitText("#outage", "The service does not answer", "Start it", "Last contact");
        page.awaitText("#health", "Unavailable");
        assertThat(page.find("main").getText()).doesNotContain("The sweep handles timeouts");
    }
}
