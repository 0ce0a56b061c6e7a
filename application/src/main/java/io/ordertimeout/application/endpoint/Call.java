package io.ordertimeout.application.endpoint;

import java.util.function.Supplier;

/**
 * One call to the shop.
 *
 * @param work blocks, and never throws
 * @param abort runs on another thread once the work has been interrupted at its timeout, and makes sure that it has no more effect
 */
public record Call<T>(Supplier<CallResult<T>> work, Runnable abort) {
    public Call(Supplier<CallResult<T>> work) {
        this(work, () -> {});
    }
}
