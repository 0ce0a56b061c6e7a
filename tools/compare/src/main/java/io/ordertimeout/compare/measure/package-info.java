/** Runs a workload against any way of timing orders out, and records what happens. It reports nothing. */
@NullMarked
package io.ordertimeout.compare.measure;

import org.jspecify.annotations.NullMarked;
