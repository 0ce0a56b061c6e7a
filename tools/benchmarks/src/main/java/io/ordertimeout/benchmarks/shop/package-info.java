/** The one shop that every contender writes to. */
@NullMarked
package io.ordertimeout.benchmarks.shop;

import org.jspecify.annotations.NullMarked;
