package io.ordertimeout.domain.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Random sequences of calls and alarms, early, stale and repeated ones too. A failure names its seed. */
class OrderPropertiesTest {
    private static final int SEEDS = 2_000;
    private static final FiredBy BACKEND = new FiredBy("any");
    private static final PaymentCheckPolicy CHECK =
            new PaymentCheckPolicy(Duration.ofSeconds(5), Duration.ofSeconds(20));

    /** One step, with the payment that it reported, if any. */
    private record Step(Change<Order> change, String payment) {
        Order before() {
            return change.before();
        }

        Order after() {
            return change.after();
        }

        boolean tells(EventType type) {
            return change.detail() != null && change.detail().type() == type;
        }
    }

    @Test
    void endsAtMostOnceAndStaysThere() {
        forEachLife(life -> {
            assertThat(life.stream()
                            .filter(step -> step.tells(EventType.ORDER_PAID) || step.tells(EventType.ORDER_CANCELLED)))
                    .hasSize(last(life).status() == OrderStatus.PENDING ? 0 : 1);
            assertThat(life)
                    .allMatch(step -> step.before().status() == OrderStatus.PENDING
                            || step.after().state().equals(step.before().state()));
        });
    }

    @Test
    void neverTimesOutEarly() {
        forEachLife(life -> assertThat(life)
                .noneMatch(step -> step.after().state() instanceof OrderState.Cancelled ending
                        && ending.reason() != CancelReason.REQUESTED
                        && ending.at().isBefore(step.after().expiresAt())));
    }

    @Test
    void isNeverForgottenWhilePending() {
        forEachLife(life -> {
            Order order = last(life);
            for (int alarms = 0; alarms < 7 && order.alarm() != null; alarms++) {
                order = order.onAlarm(BACKEND, OnDeadline.CANCEL, order.alarm().at())
                        .after();
            }
            assertThat(order.status()).isNotEqualTo(OrderStatus.PENDING);
        });
    }

    @Test
    void everyPaymentIsEitherKeptOrRefundedOnce() {
        forEachLife(life -> {
            Set<String> reported =
                    life.stream().map(Step::payment).filter(Objects::nonNull).collect(Collectors.toSet());
            String kept = last(life).state() instanceof OrderState.Paid paid ? paid.paymentId() : null;
            reported.remove(kept);
            assertThat(life.stream()
                            .map(step -> step.change().detail())
                            .filter(EventDetail.Refund.class::isInstance)
                            .map(detail -> ((EventDetail.Refund) detail).paymentId()))
                    .containsExactlyInAnyOrderElementsOf(reported);
            assertThat(life)
                    .allMatch(step -> step.payment() == null
                            || (step.change().refusal() == null)
                                    == step.payment().equals(kept));
        });
    }

    @Test
    void everyVisibleChangeRaisesTheVersionAndIsTold() {
        forEachLife(life -> life.forEach(step -> {
            boolean visible = step.after().status() != step.before().status()
                    || !step.after().expiresAt().equals(step.before().expiresAt())
                    || !step.after().price().equals(step.before().price());
            assertThat(step.after().version()).isEqualTo(step.before().version() + (visible ? 1 : 0));
            EventDetail detail = step.change().detail();
            assertThat(detail instanceof EventDetail.Plain || detail instanceof EventDetail.Rescheduled)
                    .isEqualTo(visible);
        }));
    }

    @Test
    void remindsOnlyInTimeAndOnceForEachDeadline() {
        forEachLife(life -> {
            List<Step> reminders = life.stream()
                    .filter(step -> step.tells(EventType.ORDER_REMINDER))
                    .toList();
            assertThat(reminders)
                    .extracting(step ->
                            List.of(step.after().version(), step.change().detail()))
                    .doesNotHaveDuplicates();
            for (Step step : reminders) {
                Instant deadline = step.after().expiresAt();
                assertThat(step.after().status()).isEqualTo(OrderStatus.PENDING);
                assertThat(step.change().at())
                        .isBefore(deadline)
                        .isAfterOrEqualTo(deadline.minus(
                                ((EventDetail.Reminder) step.change().detail()).before()));
            }
        });
    }

    @Test
    void theSequencesReachEveryEventAndEnding() {
        Set<Object> reached = new HashSet<>();
        forEachLife(life -> life.forEach(step -> {
            Optional.ofNullable(step.change().detail()).ifPresent(detail -> reached.add(detail.type()));
            if (step.after().state() instanceof OrderState.Cancelled ending) {
                reached.add(ending.reason());
            }
        }));

        assertThat(reached)
                .containsAll(EnumSet.complementOf(EnumSet.of(EventType.TIMER_FIRED)))
                .containsAll(EnumSet.allOf(CancelReason.class));
    }

    private static void forEachLife(Consumer<List<Step>> property) {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                property.accept(life(new Random(seed)));
            } catch (AssertionError e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
    }

    private static List<Step> life(Random random) {
        Instant now = Instant.parse("2027-01-01T08:00:00Z");
        Duration[] leads = random.ints(random.nextInt(6), 1, 60)
                .mapToObj(Duration::ofSeconds)
                .toArray(Duration[]::new);
        Order order = SampleOrders.placed("A1", now, Duration.ofSeconds(1 + random.nextInt(60)), leads)
                .order();
        List<Step> life = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            now = now.plusSeconds(random.nextInt(6));
            life.add(step(order, now, random));
            order = last(life);
        }
        return life;
    }

    private static Step step(Order order, Instant now, Random random) {
        int roll = random.nextInt(100);
        if (roll < 5) {
            String payment = "p" + random.nextInt(3);
            return new Step(
                    order.pay(new Payment(payment, random.nextBoolean() ? Money.UNSTATED : anyPrice(random)), now),
                    payment);
        }
        Change<Order> change;
        if (roll < 7) {
            change = order.cancel(null, now);
        } else if (roll < 10) {
            change = order.reprice(anyPrice(random), now);
        } else if (roll < 18) {
            change = order.reschedule(new Deadline.At(now.plusSeconds(random.nextInt(60) - 10L)), now);
        } else if (roll < 30) {
            change = CHECK.begin(order, now);
        } else if (roll < 33) {
            change = CHECK.unpaid(order, now);
        } else if (roll < 55) {
            change = CHECK.unanswered(order, random.nextBoolean(), now);
        } else {
            change = order.onAlarm(
                    BACKEND,
                    roll < 62 ? OnDeadline.CANCEL : roll < 70 ? OnDeadline.HOLD : OnDeadline.CHECK_PAYMENT,
                    now);
        }
        return new Step(change, null);
    }

    private static Money anyPrice(Random random) {
        return new Money(1998L + random.nextInt(2), null);
    }

    private static Order last(List<Step> life) {
        return life.get(life.size() - 1).after();
    }
}
