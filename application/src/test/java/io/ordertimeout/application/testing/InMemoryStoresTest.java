package io.ordertimeout.application.testing;

import io.ordertimeout.domain.testing.SteppedClock;

class InMemoryStoresTest implements StoreContract {
    private final SteppedClock clock = new SteppedClock();
    private final InMemoryStores stores = new InMemoryStores(clock);

    @Override
    public Subject subject() {
        return new Subject(stores.orders(), stores.timers(), stores.pauses(), stores.alarms(), stores::events, clock);
    }
}
