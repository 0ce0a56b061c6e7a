/** Holds figures against their targets, and prints them as Markdown. */
@NullMarked
package io.ordertimeout.benchmarks.report;

import org.jspecify.annotations.NullMarked;
