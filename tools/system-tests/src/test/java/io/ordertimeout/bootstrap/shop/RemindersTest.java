package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.bootstrap.shop.ServiceDriver.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.order.OrderStatus;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RemindersTest extends ShopTest {
    private static final Duration HOUR = ofHours(1);

    @Test
    void noReminderIsSentThatWouldBeWrong() {
        service.open();
        service.place("short", ofMinutes(5), ofMinutes(10));
        service.place("paid", HOUR, HOUR.minusMillis(100));
        service.pay("paid", "p1");
        service.place("missed", ofMillis(300), ofMillis(200));
        service.place("outage", HOUR, HOUR.minusMillis(100), HOUR.minusMillis(200), ofMinutes(1));
        Instant allDue = service.order("outage").createdAt().plusMillis(300);
        service.close();
        eventually().until(() -> Instant.now().isAfter(allDue));

        service.start().await("missed", OrderStatus.CANCELLED);
        eventually().until(() -> !about("outage", shop).isEmpty());
        service.letPass(ofMillis(100));
        assertThat(service.eventTypes("short")).isEmpty();
        assertThat(service.eventTypes("paid")).containsExactly("order.paid");
        assertThat(service.eventTypes("missed")).containsExactly("order.cancelled");
        assertThat(service.history("outage"))
                .extracting(entry -> entry.event().detail())
                .as("of those that were missed, only the latest")
                .containsExactly(new EventDetail.Reminder(HOUR.minusMillis(200)));
    }
}
