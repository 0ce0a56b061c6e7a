/** A database and a Redis for each trial: temporary ones, or tables and keys on the user's own that are removed afterwards. */
@NullMarked
package io.ordertimeout.compare.servers;

import org.jspecify.annotations.NullMarked;
