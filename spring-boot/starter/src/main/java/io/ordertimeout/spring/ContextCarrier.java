package io.ordertimeout.spring;

import org.jspecify.annotations.Nullable;

/**
 * Declare one as a bean to carry a tenant or a trace id from the call that places an order, or sets a timer, to its
 * handlers and its payment check. A {@code List} handler gets only events with the same context together.
 */
public interface ContextCarrier {

    /** Runs on the caller's thread. Returns at most 1,000 characters, or null if there is nothing to carry. */
    @Nullable
    String capture();

    /** Sets the context, runs the work, and clears the context in a {@code finally}. The handler's transaction begins inside the work. */
    void restore(String context, Runnable work);
}
