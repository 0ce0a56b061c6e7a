/** Takes the backends and the peers through the same warm-up and workloads. */
@NullMarked
package io.ordertimeout.benchmarks.contender;

import org.jspecify.annotations.NullMarked;
