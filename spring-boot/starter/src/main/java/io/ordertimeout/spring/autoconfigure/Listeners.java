package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Tells all listener beans. They are looked up at first use, since some of them also report through this class. */
final class Listeners {
    private final Supplier<List<ChangeListener>> changeListeners;
    private final Supplier<List<CallListener>> callListeners;

    private final SqlStores stores;

    Listeners(ObjectProvider<ChangeListener> changes, ObjectProvider<CallListener> calls, SqlStores stores) {
        this.stores = stores;
        this.changeListeners =
                SingletonSupplier.of(() -> changes.orderedStream().toList())::obtain;
        this.callListeners = SingletonSupplier.of(() -> calls.orderedStream().toList())::obtain;
    }

    /** Changes in an application's transaction are told only when that has committed. */
    void committed(List<? extends Change<?>> changes) {
        stores.afterCommit(() -> changeListeners.get().forEach(listener -> listener.committed(changes)));
    }

    void called(CallTarget target, CallResult<?> result) {
        callListeners.get().forEach(listener -> listener.called(target, result));
    }
}
