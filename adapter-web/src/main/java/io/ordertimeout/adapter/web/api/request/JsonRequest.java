package io.ordertimeout.adapter.web.api.request;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/**
 * Marks a record as a request body. Its components are the only fields that the body may have, each at most once, and
 * those that are not {@code @Nullable} are required. A JSON null is an absent field.
 */
public interface JsonRequest {
    /** Gives a body a limit other than {@link Limits#BODY_BYTES}. */
    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @interface MaxBytes {
        int value();
    }

    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}
