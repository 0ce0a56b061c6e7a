package io.ordertimeout.application.testing;

import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import java.time.Clock;
import java.util.Optional;

final class InMemoryPauseStore implements PauseStore {
    private final Clock clock;
    private Pause stored;

    InMemoryPauseStore(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Optional<Pause> current() {
        return latest().filter(pause -> pause.holdsAt(clock.instant()));
    }

    @Override
    public synchronized Optional<Pause> latest() {
        return Optional.ofNullable(stored);
    }

    @Override
    public synchronized void set(Pause pause) {
        stored = pause;
    }

    @Override
    public synchronized boolean setUnlessShorter(Pause pause) {
        boolean shorter = stored != null && pause.until() != null && stored.holdsAt(pause.until());
        if (!shorter) {
            stored = pause;
        }
        return !shorter;
    }

    @Override
    public synchronized void clear(Pause pause) {
        if (pause.equals(stored)) {
            stored = null;
        }
    }
}
