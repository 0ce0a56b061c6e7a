/** The packaged jar as a process, driven over HTTP, and the little that the benchmarks know of its tables. */
@NullMarked
package io.ordertimeout.benchmarks.product;

import org.jspecify.annotations.NullMarked;
