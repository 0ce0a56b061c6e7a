/** Seeded plans of what to place, pay and leave to time out. They know nothing of who carries them out. */
@NullMarked
package io.ordertimeout.compare.workload;

import org.jspecify.annotations.NullMarked;
