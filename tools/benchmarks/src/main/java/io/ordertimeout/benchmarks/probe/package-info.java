/** What is added to a timed process, to note when each cancellation was committed. */
@NullMarked
package io.ordertimeout.benchmarks.probe;

import org.jspecify.annotations.NullMarked;
