package io.ordertimeout.spring.support;

import java.util.Map;
import java.util.function.Supplier;

/** Shows calls to the shop's code in its traces. It names no type of Micrometer, which a shop may lack. */
public interface CallObserver {
    /**
     * One call.
     *
     * @param name that of its meters, which must always get the same keys in {@code tags}
     * @param title that of its span
     * @param details for the span alone, since they have too many values for a meter
     */
    record Observed(String name, String title, Map<String, String> tags, Map<String, String> details) {}

    CallObserver NONE = new CallObserver() {
        @Override
        public <T> T observe(Observed call, Supplier<T> work) {
            return work.get();
        }
    };

    <T> T observe(Observed call, Supplier<T> work);
}
