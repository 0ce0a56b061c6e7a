package io.ordertimeout.spring.monitoring;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.ordertimeout.spring.support.CallObserver;
import io.ordertimeout.spring.support.Failures;
import java.util.function.Supplier;

/** Makes each call an {@link Observation}, which is the parent of those that the shop's code makes. */
record MicrometerCallObserver(ObservationRegistry registry) implements CallObserver {
    @Override
    public <T> T observe(Observed call, Supplier<T> work) {
        Observation observation =
                Observation.createNotStarted(call.name(), registry).contextualName(call.title());
        call.tags().forEach(observation::lowCardinalityKeyValue);
        call.details().forEach(observation::highCardinalityKeyValue);
        observation.start();
        try (Observation.Scope ignored = observation.openScope()) {
            return work.get();
        } catch (Throwable e) {
            observation.error(Failures.unwrap(e));
            throw e;
        } finally {
            observation.stop();
        }
    }
}
