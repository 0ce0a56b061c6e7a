package io.ordertimeout.spring.engine;

import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;

/** Tells the engine's listeners, and the shop's beans of those types, of each commit and each call. One that throws stops no other, and fails no call. */
final class Listeners implements ChangeListener, CallListener {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private final ShopBeans shop;
    private final List<ChangeListener> ofChanges = new CopyOnWriteArrayList<>();
    private final List<CallListener> ofCalls = new CopyOnWriteArrayList<>();

    /** Looked up at first use, since such a bean may depend on the engine. */
    private final SingletonSupplier<List<ChangeListener>> changeBeans;

    private final SingletonSupplier<List<CallListener>> callBeans;

    Listeners(ShopBeans shop) {
        this.shop = shop;
        this.changeBeans = SingletonSupplier.of(() -> shop.all(ChangeListener.class));
        this.callBeans = SingletonSupplier.of(() -> shop.all(CallListener.class));
    }

    /** Returns what removes it again. */
    Runnable addChangeListener(ChangeListener listener) {
        ofChanges.add(listener);
        return () -> ofChanges.remove(listener);
    }

    void addCallListener(CallListener listener) {
        ofCalls.add(listener);
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        shop.afterCommit(() -> tell(ofChanges, changeBeans.obtain(), listener -> listener.committed(changes)));
    }

    @Override
    public void called(CallTarget target, CallResult<?> result) {
        tell(ofCalls, callBeans.obtain(), listener -> listener.called(target, result));
    }

    private static <L> void tell(List<L> own, List<L> beans, Consumer<L> news) {
        Stream.concat(own.stream(), beans.stream()).forEach(listener -> {
            try {
                news.accept(listener);
            } catch (RuntimeException | LinkageError e) {
                LOG.warn("The listener {} has failed", listener.getClass().getName(), e);
            }
        });
    }
}
