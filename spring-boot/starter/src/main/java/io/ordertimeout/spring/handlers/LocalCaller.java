package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.transaction.HandlerTransaction;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls the application's code under the saved context, and returns any failure as a result. */
record LocalCaller(Contexts contexts) {

    <T> CallResult<T> call(@Nullable String context, Supplier<T> work) {
        try {
            return new CallResult.Answered<>(contexts.restore(context, work));
        } catch (Throwable e) {
            // Kotlin throws checked exceptions undeclared. From Java, one arrives wrapped.
            Throwable failure = e;
            while (failure instanceof UndeclaredThrowableException && failure.getCause() != null) {
                failure = failure.getCause();
            }
            return new CallResult.Failed<>(
                    failure.toString().replaceAll("\\p{Cc}+", " "),
                    Duration.ZERO,
                    failure,
                    HandlerTransaction.isDeadlock(failure));
        }
    }
}
