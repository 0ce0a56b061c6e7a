package io.ordertimeout.spring.support;

import io.ordertimeout.spring.ContextCarrier;
import java.util.ArrayList;
import java.util.List;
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
        List<T> result = new ArrayList<>();
        own.restore(context, () -> result.add(work.get()));
        if (result.isEmpty()) {
            throw new IllegalStateException(
                    "ContextCarrier.restore must run its work on the calling thread, and let its exceptions pass");
        }
        return result.get(0);
    }
}
