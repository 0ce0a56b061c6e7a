package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.Failures;
import io.ordertimeout.spring.transaction.DatabaseRoute;
import io.ordertimeout.spring.transaction.HandlerTransaction;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls the application's code under the saved context and on the engine's database, and returns any failure as a result. */
record LocalCaller(Contexts contexts, DatabaseRoute route) {

    <T> CallResult<T> call(@Nullable String context, Supplier<T> work) {
        try {
            return new CallResult.Answered<>(contexts.restore(context, () -> route.select(work)));
        } catch (Throwable e) {
            Throwable failure = Failures.unwrap(e);
            return new CallResult.Failed<>(
                    failure.toString().replaceAll("\\p{Cc}+", " "),
                    Duration.ZERO,
                    failure,
                    HandlerTransaction.isDeadlock(failure));
        }
    }
}
