package io.ordertimeout.spring;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.spring.autoconfigure.ClockOverride;
import io.ordertimeout.spring.autoconfigure.Dispatchers;
import java.time.Instant;
import java.util.Optional;
import org.springframework.context.annotation.Bean;

/** Not a {@code @Configuration}, so that no component scan picks it up. */
class TestTimeConfiguration {

    private final StoppedClock clock = new StoppedClock(Instant.now());

    @Bean
    ClockOverride orderTimeoutTestClock() {
        return new ClockOverride(clock);
    }

    @Bean
    TestTime orderTimeoutTestTime(
            SqlStores stores,
            AlarmSource alarms,
            DueAlarmHandler handler,
            FeedSequencer sequencer,
            GraceGranter grace,
            Optional<PaymentChecker> checker,
            Dispatchers dispatchers) {
        return new TestTime(clock, new DueWork(stores, alarms, handler, sequencer, grace, checker, dispatchers));
    }
}
