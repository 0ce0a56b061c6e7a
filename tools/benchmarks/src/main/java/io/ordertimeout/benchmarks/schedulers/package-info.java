/** The ways in which a shop can learn that an order is due: the starter, the jar and their peers. */
@NullMarked
package io.ordertimeout.benchmarks.schedulers;

import org.jspecify.annotations.NullMarked;
