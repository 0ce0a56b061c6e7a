/** The shop that every variant works for: the same pool, tables and writes, whatever notices the deadline. */
@NullMarked
package io.ordertimeout.compare.shop;

import org.jspecify.annotations.NullMarked;
