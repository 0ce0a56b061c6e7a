package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.baomidou.dynamic.datasource.annotation.DS;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.OnRefundRequired;
import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.RefundEvent;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import reactor.core.publisher.Mono;

/** What a handler declares with a shop's own libraries, and the starter cannot honour, stops the start. */
class RefusedHandlersTest {
    static class Reactive {
        @OnRefundRequired(group = "gateway")
        public Mono<Void> refund(RefundEvent refund) {
            return Mono.empty();
        }
    }

    static class Elsewhere {
        @DS("other")
        @OnTimer("archive")
        public void archive(String key) {}
    }

    static class Savepoint {
        @Transactional(propagation = Propagation.NESTED)
        @OnTimer("archive")
        public void archive(String key) {}
    }

    @Test
    void aMonoThatNobodyWouldSubscribeTo() {
        assertRefused(Reactive.class, Persistence.JDBC_TEMPLATE, Pool.HIKARI).hasStackTraceContaining("Mono");
    }

    @Test
    void aKotlinSuspendFunction() {
        assertRefused(Coroutine.class, Persistence.JDBC_TEMPLATE, Pool.HIKARI).hasStackTraceContaining("suspend");
    }

    @Test
    void anotherDatabaseOfDynamicDataSource() {
        assertRefused(Elsewhere.class, Persistence.JDBC_TEMPLATE, Pool.DYNAMIC_DATASOURCE)
                .hasStackTraceContaining("@DS");
    }

    @Test
    void aSavepointUnderJpa() {
        assertRefused(Savepoint.class, Persistence.JPA, Pool.HIKARI).hasStackTraceContaining("NESTED");
    }

    private static AbstractThrowableAssert<?, ?> assertRefused(Class<?> handler, Persistence persistence, Pool pool) {
        Throwable refusal = catchThrowable(() -> RunningShop.on(DatabaseProduct.MARIADB, persistence, pool)
                .sources(handler)
                .web(WebApplicationType.NONE)
                .run()
                .close());
        return assertThat(refusal).as("the start's failure").isNotNull().hasStackTraceContaining(handler.getName());
    }
}
