package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Counts this instance's calls to each receiver and to the payment check. */
final class CallMetrics implements CallListener {
    private record Outcomes(Counter succeeded, Counter failed) {}

    private final MeterRegistry registry;
    private final Tags tags;
    private final Map<CallTarget, Outcomes> counters = new ConcurrentHashMap<>();

    CallMetrics(MeterRegistry registry, Tags tags) {
        this.registry = registry;
        this.tags = tags;
    }

    /** Makes the target's counters show as zero before its first call. */
    void register(CallTarget target) {
        outcomesOf(target);
    }

    @Override
    public void called(CallTarget target, CallResult<?> result) {
        Outcomes outcomes = outcomesOf(target);
        (result instanceof CallResult.Failed ? outcomes.failed() : outcomes.succeeded()).increment();
    }

    private Outcomes outcomesOf(CallTarget target) {
        return counters.computeIfAbsent(target, to -> new Outcomes(counter(to, "success"), counter(to, "failure")));
    }

    private Counter counter(CallTarget endpoint, String outcome) {
        return Counter.builder("order_timeout.shop.calls")
                .description("Calls to receivers and to the payment check")
                .tags("endpoint", endpoint.name(), "outcome", outcome)
                .tags(tags)
                .register(registry);
    }
}
