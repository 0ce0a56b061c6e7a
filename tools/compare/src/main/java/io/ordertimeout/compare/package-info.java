/** The compare command: its flags, its progress and its exit status. */
@NullMarked
package io.ordertimeout.compare;

import org.jspecify.annotations.NullMarked;
