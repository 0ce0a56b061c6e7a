package io.ordertimeout.adapter.persistence.database;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a mapper whose IN lists name rows by the second column of their key. Where a database would scan all the rows that share the
 * first column, {@link MapperFactory} runs the statement once for each value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ListInSecondKeyColumn {}
