/** Handlers and endpoints that the shop has in just one part of the benchmarks. */
@NullMarked
package io.ordertimeout.benchmarks.shop.extensions;

import org.jspecify.annotations.NullMarked;
