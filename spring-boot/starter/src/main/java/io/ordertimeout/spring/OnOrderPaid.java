package io.ordertimeout.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a bean's method that handles that an order is paid. {@link OnOrderEvent} has the rules for handlers. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnOrderPaid {

    /** Handlers of one event and group share a transaction. Another group succeeds and fails apart. Letters, digits, {@code . _ -}. */
    String group() default "";

    /** The most events in a {@code List}, from 1 to 500. Within a group, the lowest holds. */
    int maxBatch() default 500;

    /** See {@link OnOrderEvent#inline}. */
    boolean inline() default false;
}
