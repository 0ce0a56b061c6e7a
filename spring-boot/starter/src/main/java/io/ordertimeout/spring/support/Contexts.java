package io.ordertimeout.spring.support;

import io.ordertimeout.spring.ContextCarrier;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** The application's {@link ContextCarrier}, if it has one. It is looked up at first use, since it may itself depend on our beans. */
public final class Contexts {

    private final Supplier<@Nullable ContextCarrier> carrier;

    public Contexts(ObjectProvider<ContextCarrier> carriers) {
        SingletonSupplier<Optional<ContextCarrier>> found =
                SingletonSupplier.of(() -> Optional.ofNullable(carriers.getIfAvailable()));
        this.carrier = () -> found.obtain().orElse(null);
    }

    public @Nullable String capture() {
        ContextCarrier own = carrier.get();
        return own == null ? null : own.capture();
    }

    public boolean hasCarrier() {
        return carrier.get() != null;
    }

    public <T> T restore(@Nullable String context, Supplier<T> work) {
        ContextCarrier own = carrier.get();
        if (own == null || context == null) {
            return work.get();
        }
        return Callbacks.callThrough("ContextCarrier.restore", inner -> own.restore(context, inner), work);
    }
}
