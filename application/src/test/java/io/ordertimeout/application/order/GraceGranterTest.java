package io.ordertimeout.application.order;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.testing.SteppedClock;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GraceGranterTest {
    private final SteppedClock clock = new SteppedClock();
    private final Pause pause = new Pause(clock.instant().minusSeconds(60), clock.instant(), null);

    private final PauseStore pauses = mock(PauseStore.class);

    /** Under a queue of payment checks, some order is locked at every look. */
    @Test
    void aLockedOrderIsTriedAgainOnlyUntilTheGraceEnds() {
        when(pauses.latest()).thenReturn(Optional.of(pause));

        GraceGranter granter = findingALockedOrder();
        granter.run();
        clock.advance(Duration.ofSeconds(59));
        granter.run();
        verify(pauses, never()).clear(any());

        clock.advance(Duration.ofSeconds(1));
        granter.run();
        verify(pauses).clear(pause);
    }

    private GraceGranter findingALockedOrder() {
        AlarmSource alarms = mock(AlarmSource.class);
        when(alarms.scan(any(), any())).thenAnswer(call -> {
            Iterator<List<Alarm>> pages = List.of(
                            List.of(new Alarm(AlarmKey.order("A"), AlarmKind.PAYMENT_CHECK, clock.instant())),
                            List.<Alarm>of())
                    .iterator();
            return (AlarmSource.Scan) (until, limit) -> pages.next();
        });
        OrderStore skippingEveryOrder = mock(OrderStore.class);
        DeadlinePolicy policy =
                new DeadlinePolicy(pauses, mock(PaymentCheckStore.class), true, Duration.ofMinutes(15), clock);

        return new GraceGranter(
                skippingEveryOrder,
                alarms,
                pauses,
                policy,
                new BadRowIsolator("order", skippingEveryOrder, new SteppedClock()),
                changes -> {});
    }
}
