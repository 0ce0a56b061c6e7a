/** Network faults on demand. It has its own module because {@code compare} and the adapters' tests both need it. */
@NullMarked
package io.ordertimeout.tcpproxy;

import org.jspecify.annotations.NullMarked;
