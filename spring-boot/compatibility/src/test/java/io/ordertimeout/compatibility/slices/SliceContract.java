package io.ordertimeout.compatibility.slices;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.transaction.annotation.Transactional;

/** What holds in each of Spring Boot's test slices for a database. */
@ContextConfiguration(classes = SliceContract.Application.class)
@Transactional
abstract class SliceContract {
    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Application {}

    @Test
    void theCallsJoinTheTestsTransaction(@Autowired OrderTimeouts timeouts, @Autowired Timers timers) {
        timeouts.place(NewOrder.of("A1"));
        timers.set("review", "A1", Duration.ofDays(7));
        assertThat(timeouts.find("A1")).isPresent();

        TestTransaction.end();
        assertThat(timeouts.find("A1")).isEmpty();
        assertThat(timers.find("review", "A1")).isEmpty();
    }
}
