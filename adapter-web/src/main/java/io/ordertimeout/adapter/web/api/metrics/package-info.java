/** The API's own metrics. Only the jar has them, since a shop may lack Micrometer. */
@NullMarked
package io.ordertimeout.adapter.web.api.metrics;

import org.jspecify.annotations.NullMarked;
