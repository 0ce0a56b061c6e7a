package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.spring.support.CallObserver;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.Failures;
import io.ordertimeout.spring.transaction.DatabaseRoute;
import io.ordertimeout.spring.transaction.HandlerTransaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls the application's code under the saved context, on the engine's database, and as an observation. */
record LocalCaller(Contexts contexts, DatabaseRoute route, CallObserver observer) {

    /** Returns any failure as a result. */
    <T> CallResult<T> call(@Nullable String context, CallObserver.Observed call, Supplier<T> work) {
        try {
            return new CallResult.Answered<>(run(context, call, work));
        } catch (Throwable e) {
            Throwable failure = Failures.unwrap(e);
            return new CallResult.Failed<>(
                    failure.toString().replaceAll("\\p{Cc}+", " "),
                    Duration.ZERO,
                    failure,
                    HandlerTransaction.isDeadlock(failure));
        }
    }

    <T> T run(@Nullable String context, CallObserver.Observed call, Supplier<T> work) {
        Map<String, String> tags = new HashMap<>(call.tags());
        route.name().ifPresent(name -> tags.put("database", name));
        CallObserver.Observed tagged = new CallObserver.Observed(call.name(), call.title(), tags, call.details());
        return contexts.restore(context, () -> route.select(() -> observer.observe(tagged, work)));
    }
}
