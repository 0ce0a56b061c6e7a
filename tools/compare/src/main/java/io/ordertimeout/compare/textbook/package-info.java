/** Each strategy as it is commonly published, with one transaction for each order. For comparison, never for serving. */
@NullMarked
package io.ordertimeout.compare.textbook;

import org.jspecify.annotations.NullMarked;
