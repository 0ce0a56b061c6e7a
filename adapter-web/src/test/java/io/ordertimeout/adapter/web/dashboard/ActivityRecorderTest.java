package io.ordertimeout.adapter.web.dashboard;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.order.OnDeadline;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.testing.SteppedClock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActivityRecorderTest {
    private static final FiredBy REDIS = new FiredBy("redis");

    private final SteppedClock clock = new SteppedClock();
    private final ActivityRecorder activity = new ActivityRecorder(clock);

    @Test
    void countsEachSecondWithItsLatenessAndPaths() {
        Order order = orderDue("A", 0);
        Change<Order> paid = order.pay(new Payment("p1"), clock.instant());
        activity.committed(List.of(
                Change.created(order, clock.instant()),
                Change.none(order, clock.instant()),
                paid,
                paid.after().pay(new Payment("a second payment"), clock.instant())));
        activity.committed(IntStream.rangeClosed(1, 200)
                .mapToObj(late -> orderDue("A" + late, late)
                        .onAlarm(late > 190 ? FiredBy.SWEEP : REDIS, OnDeadline.CANCEL, clock.instant()))
                .toList());
        clock.advance(ofSeconds(2));

        ActivityJson recent = activity.recent();
        assertThat(recent.seconds())
                .endsWith(
                        new ActivityJson.Second(
                                "2027-01-01T08:00:00.000Z",
                                1,
                                1,
                                200,
                                200,
                                new ActivityJson.Lateness(100, 198, 200),
                                Map.of("redis", 190, "sweep", 10)),
                        new ActivityJson.Second("2027-01-01T08:00:01.000Z", 0, 0, 0, 0, null, Map.of()));
        assertThat(recent.ended())
                .hasSize(ActivityRecorder.ENDED_ORDERS)
                .first()
                .isEqualTo(new ActivityJson.EndedOrder(
                        "A200",
                        "CANCELLED",
                        "2027-01-01T07:58:59.800Z",
                        "2027-01-01T07:59:59.800Z",
                        "2027-01-01T08:00:00.000Z",
                        "TIMEOUT",
                        "sweep"));
    }

    @Test
    void latenessIsWhatTheOrderItselfShows() {
        Change<Order> timedOut = orderDue("A", 5).onAlarm(REDIS, OnDeadline.CANCEL, clock.instant());
        clock.advance(ofMillis(27));
        activity.committed(List.of(timedOut));
        clock.advance(ofSeconds(1));

        assertThat(activity.recent().seconds())
                .last()
                .extracting(ActivityJson.Second::latenessMs)
                .isEqualTo(new ActivityJson.Lateness(5, 5, 5));
    }

    @Test
    void keepsOnlyItsWindowHoweverLongItWasIdle() {
        activity.committed(List.of(Change.created(orderDue("A", 0), clock.instant())));
        clock.advance(ofSeconds(ActivityRecorder.SECONDS));
        assertThat(activity.recent().seconds())
                .hasSize(ActivityRecorder.SECONDS)
                .first()
                .extracting(ActivityJson.Second::placed)
                .isEqualTo(1);

        clock.advance(ofHours(24));
        List<ActivityJson.Second> seconds = activity.recent().seconds();
        assertThat(seconds).hasSize(ActivityRecorder.SECONDS).allMatch(second -> second.placed() == 0);
        assertThat(seconds.get(0).at()).isEqualTo("2027-01-02T08:00:00.000Z");
    }

    private Order orderDue(String id, int msAgo) {
        return SampleOrders.placed(id, clock.instant().minusMillis(msAgo + 60_000L), ofMinutes(1))
                .order();
    }
}
