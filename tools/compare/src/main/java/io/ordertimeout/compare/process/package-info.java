/** Runs a variant in a child JVM, so that it can be killed. */
@NullMarked
package io.ordertimeout.compare.process;

import org.jspecify.annotations.NullMarked;
