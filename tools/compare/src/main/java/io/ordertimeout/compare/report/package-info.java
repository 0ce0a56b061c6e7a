/** Turns results into tables, JSON and a page. It measures nothing. */
@NullMarked
package io.ordertimeout.compare.report;

import org.jspecify.annotations.NullMarked;
