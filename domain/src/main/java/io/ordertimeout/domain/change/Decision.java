package io.ordertimeout.domain.change;

import java.time.Instant;
import java.util.function.Supplier;

/** A pure function of a locked row. A store may call it again after a deadlock. */
@FunctionalInterface
public interface Decision<T extends Scheduled> {
    Change<T> decide(T row, Instant now);

    /** The decision for one transaction's rows. A store asks for it in that transaction, once it holds their locks. */
    default Decision<T> whenLocked() {
        return this;
    }

    /** For a decision that depends on stored state, which may change while the transaction waits for its connection. */
    static <T extends Scheduled> Decision<T> chosenWhenLocked(Supplier<Decision<T>> choice) {
        return new Decision<>() {
            @Override
            public Change<T> decide(T row, Instant now) {
                return whenLocked().decide(row, now);
            }

            @Override
            public Decision<T> whenLocked() {
                return choice.get().whenLocked();
            }
        };
    }
}
