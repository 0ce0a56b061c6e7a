/** HTTP in: the API under {@code /v1}. Start with the package {@code controller}. */
@NullMarked
package io.ordertimeout.adapter.web.api;

import org.jspecify.annotations.NullMarked;
