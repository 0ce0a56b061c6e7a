/** The command that runs the benchmarks. docs/performance.md gives their method. */
@NullMarked
package io.ordertimeout.benchmarks;

import org.jspecify.annotations.NullMarked;
