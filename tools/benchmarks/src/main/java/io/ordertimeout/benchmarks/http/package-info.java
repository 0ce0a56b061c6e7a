/** A lean HTTP client and receiver, since both share the machine with what they measure. */
@NullMarked
package io.ordertimeout.benchmarks.http;

import org.jspecify.annotations.NullMarked;
