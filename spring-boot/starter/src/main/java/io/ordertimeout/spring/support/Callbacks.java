package io.ordertimeout.spring.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gets a result through a method of the shop's that takes only a {@code Runnable}. */
public final class Callbacks {

    private Callbacks() {}

    /** The name is that method's, for the error if it has not run the work. */
    public static <T> T callThrough(String name, Consumer<Runnable> method, Supplier<T> work) {
        List<T> result = new ArrayList<>();
        method.accept(() -> result.add(work.get()));
        if (result.isEmpty()) {
            throw new IllegalStateException(
                    name + " must run its work on the calling thread, and let its exceptions pass");
        }
        return result.get(0);
    }
}
