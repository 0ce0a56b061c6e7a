package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.SimulatedTime;
import java.time.Instant;
import java.time.ZoneOffset;
import org.springframework.context.annotation.Bean;

/** Not a {@code @Configuration}, so that no component scan picks it up. */
class TestTimeConfiguration {
    private final StoppedClock clock = new StoppedClock(Instant.now());

    @Bean
    SimulatedTime orderTimeoutSimulatedTime() {
        return new SimulatedTime(clock.withZone(ZoneOffset.UTC), OwnAlarms::among);
    }

    @Bean
    OwnAlarms orderTimeoutOwnAlarms() {
        return new OwnAlarms();
    }

    @Bean
    TestTimeLifecycle orderTimeoutTestTimeLifecycle(Engines engines) {
        return new TestTimeLifecycle(engines);
    }

    @Bean
    TestTime orderTimeoutTestTime(TestTimeLifecycle lifecycle) {
        return new TestTime(clock, lifecycle);
    }
}
