package io.ordertimeout.adapter.persistence;

import io.ordertimeout.application.testing.StoreContract;

class SqlStoreContractTest extends StoreTest implements StoreContract {
    @Override
    public Subject subject() {
        return new Subject(
                stores.orders(), stores.timers(), stores.pauses(), stores.alarms(), this::feed, stores.clock());
    }
}
