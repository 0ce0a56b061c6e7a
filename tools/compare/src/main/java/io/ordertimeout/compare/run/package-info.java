/** Which variants go through which scenarios, in what order, and whether they kept the promises. */
@NullMarked
package io.ordertimeout.compare.run;

import org.jspecify.annotations.NullMarked;
