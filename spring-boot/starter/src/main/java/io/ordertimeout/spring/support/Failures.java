package io.ordertimeout.spring.support;

import java.lang.reflect.UndeclaredThrowableException;

/** Finds what the shop's code has thrown. */
public final class Failures {
    private Failures() {}

    /** Kotlin throws checked exceptions undeclared. From Java, one arrives wrapped. */
    public static Throwable unwrap(Throwable failure) {
        return failure instanceof UndeclaredThrowableException && failure.getCause() != null
                ? unwrap(failure.getCause())
                : failure;
    }
}
