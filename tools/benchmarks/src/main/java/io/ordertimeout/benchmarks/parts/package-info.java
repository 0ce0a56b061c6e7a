/** The benchmarks themselves, each of which prints its tables. */
@NullMarked
package io.ordertimeout.benchmarks.parts;

import org.jspecify.annotations.NullMarked;
