/** The database. {@link io.ordertimeout.adapter.persistence.SqlStores} is the way in. */
@NullMarked
package io.ordertimeout.adapter.persistence;

import org.jspecify.annotations.NullMarked;
