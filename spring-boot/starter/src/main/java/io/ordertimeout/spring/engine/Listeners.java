package io.ordertimeout.spring.engine;

import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Tells the engine's listeners, and the shop's beans of those types, of each commit and each call. One that throws stops no other, and fails no call. */
final class Listeners implements ChangeListener, CallListener {

    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private final ShopTransactions transactions;
    private final Group<ChangeListener> ofChanges;
    private final Group<CallListener> ofCalls;

    /** The beans are looked up at first use, since one may depend on the engine. */
    private record Group<L>(List<L> own, SingletonSupplier<List<L>> beans) {
        Group(ObjectProvider<L> beans) {
            this(
                    new CopyOnWriteArrayList<>(),
                    SingletonSupplier.of(() -> beans.orderedStream().toList()));
        }

        void tell(Consumer<L> news) {
            Stream.concat(own.stream(), beans.obtain().stream()).forEach(listener -> {
                try {
                    news.accept(listener);
                } catch (RuntimeException | LinkageError e) {
                    LOG.warn("The listener {} has failed", listener.getClass().getName(), e);
                }
            });
        }
    }

    Listeners(ShopBeans shop) {
        this.transactions = shop.transactions();
        this.ofChanges = new Group<>(shop.beans().getBeanProvider(ChangeListener.class));
        this.ofCalls = new Group<>(shop.beans().getBeanProvider(CallListener.class));
    }

    /** Returns what removes it again. */
    Runnable addChangeListener(ChangeListener listener) {
        ofChanges.own().add(listener);
        return () -> ofChanges.own().remove(listener);
    }

    void addCallListener(CallListener listener) {
        ofCalls.own().add(listener);
    }

    /** Changes in a transaction of the shop's are told only when that has committed. */
    @Override
    public void committed(List<? extends Change<?>> changes) {
        transactions.afterCommit(() -> ofChanges.tell(listener -> listener.committed(changes)));
    }

    @Override
    public void called(CallTarget target, CallResult<?> result) {
        ofCalls.tell(listener -> listener.called(target, result));
    }
}
