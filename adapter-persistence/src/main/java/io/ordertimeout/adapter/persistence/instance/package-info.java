/** Which instances are running on a database, and whether this one can write to it. */
@NullMarked
package io.ordertimeout.adapter.persistence.instance;

import org.jspecify.annotations.NullMarked;
