/** Baselines that do the least possible: an insert and an endpoint. */
@NullMarked
package io.ordertimeout.benchmarks.bare;

import org.jspecify.annotations.NullMarked;
