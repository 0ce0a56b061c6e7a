package io.ordertimeout.adapter.persistence.database;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a mapper whose statements find rows by both columns of their key, with an IN list for one of them. Where a database would
 * then scan, {@link MapperFactory} runs the statement once for each value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CompositeKeyLookups {}
