package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.transaction.support.TransactionTemplate;

@SpringBootTest(classes = {TestTimeTest.Application.class, TestTimeTest.Story.class})
@AutoConfigureTestTime
@DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
class TestTimeTest {

    @EnableAutoConfiguration
    static class Application {}

    record Gift(String name, BigDecimal price) {}

    static class Story {
        final List<String> told = new CopyOnWriteArrayList<>();
        final AtomicInteger failures = new AtomicInteger();
        private final Timers timers;

        Story(Timers timers) {
            this.timers = timers;
        }

        @OnOrderPaid
        void paid(OrderEvent event) {
            told.add("paid " + event.orderId());
            timers.set(
                    "review", event.orderId(), Duration.ofDays(7), event.order().metadata());
        }

        @OnTimer("review")
        void review(TimerEvent event) {
            told.add("review " + event.key() + " " + event.timer().payloadAs(Gift.class));
        }

        @OnOrderReminder
        void remind(OrderEvent event) {
            told.add("remind " + event.orderId() + " " + event.remindBefore());
        }

        @OnOrderCancelled
        void cancelled(List<String> ids) {
            ids.forEach(id -> told.add("cancelled " + id));
        }

        @OnRefundRequired
        void refund(RefundEvent refund) {
            failIfAsked();
            told.add("refund " + refund.paymentId() + " " + refund.amount() + " " + refund.reason());
        }

        @Bean
        PaymentCheck check() {
            return order -> {
                failIfAsked();
                return order.id().startsWith("paid-quietly") ? Verdict.paid("P9", 1999) : Verdict.unpaid();
            };
        }

        private void failIfAsked() {
            if (failures.getAndDecrement() > 0) {
                throw new IllegalStateException("The gateway is down");
            }
        }
    }

    @Autowired
    TestTime time;

    @Autowired
    OrderTimeouts timeouts;

    @Autowired
    Story story;

    @Test
    void anOrderTimesOutAtItsMillisecond() {
        timeouts.place(NewOrder.of("A1").remindBefore(Duration.ofMinutes(5), Duration.ofMinutes(1)));

        time.advance(Duration.ofMinutes(15).minusMillis(1));
        assertThat(story.told).containsExactly("remind A1 PT5M", "remind A1 PT1M");

        time.advance(Duration.ofMillis(1));
        assertThat(story.told).endsWith("cancelled A1");
        assertThat(timeouts.find("A1").orElseThrow().closedAt()).isEqualTo(time.now());
        assertThat(timeouts.reprice("A1", 1)).isEqualTo(ChangeResult.ORDER_CANCELLED);
    }

    @Test
    void oneAdvanceRunsAWholeChain() {
        story.failures.set(3);
        timeouts.place(NewOrder.of("paid-quietly").amount(1999, "CNY").metadata(new Gift("茶", new BigDecimal("1.50"))));

        time.advance(Duration.ofDays(8));

        assertThat(story.told).containsExactly("paid paid-quietly", "review paid-quietly Gift[name=茶, price=1.50]");
    }

    @Test
    void aHandlerThatThrowsIsTriedAgainAsTimePasses() {
        timeouts.place(NewOrder.of("A1").timeout(Duration.ofDays(1)).amount(1999, "CNY"));
        story.failures.set(3);
        assertThat(timeouts.pay("A1", "P1", 5)).isEqualTo(PayResult.REFUND_REQUIRED);

        time.advance(Duration.ZERO);
        assertThat(story.failures).hasValue(2);

        time.advance(Duration.ofMinutes(1));
        assertThat(story.told).containsExactly("refund P1 5 AMOUNT_MISMATCH");
    }

    @Test
    void aPauseEndsAndGivesItsGrace() {
        timeouts.place(NewOrder.of("A1").timeout(Duration.ofMinutes(1)));
        timeouts.pause(Duration.ofMinutes(10));

        time.advance(Duration.ofMinutes(19));
        assertThat(story.told).isEmpty();

        time.advance(Duration.ofMinutes(1));
        assertThat(story.told).containsExactly("cancelled A1");
    }

    @Test
    void runsABurstToItsEnd() {
        timeouts.placeAll(
                IntStream.range(0, 1_200).mapToObj(n -> NewOrder.of("A" + n)).toList());

        time.advance(Duration.ofMinutes(15));

        assertThat(story.told).hasSize(1_200).doesNotHaveDuplicates();
    }

    @Test
    void refusesToAdvanceInsideATransaction(@Autowired TransactionTemplate transactions) {
        assertThatThrownBy(() -> transactions.executeWithoutResult(status -> time.advance(Duration.ZERO)))
                .hasMessageContaining("@Transactional");
    }
}
