/** The servers and processes that a run starts on loopback, and how it waits for them. */
@NullMarked
package io.ordertimeout.benchmarks.environment;

import org.jspecify.annotations.NullMarked;
