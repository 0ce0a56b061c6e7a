package io.ordertimeout.spring.engine;

import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.Webhook;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The one line that an engine logs when it starts. */
final class StartLine {
    private StartLine() {}

    static String of(OrderTimeoutEngine engine) {
        String version = Objects.requireNonNullElse(
                OrderTimeoutEngine.class.getPackage().getImplementationVersion(), "(unpackaged)");
        String tables = switch (engine.stores().schema()) {
            case MADE -> "made";
            case UPGRADED -> "upgraded";
            case UNCHANGED -> "unchanged";
        };
        String work = engine.workers().isEmpty()
                ? "no workers, as order-timeout.worker.enabled is false"
                : "backend " + engine.workers().get().backendName()
                        + "; handler groups " + names(engine, HandlerGroup.class)
                        + (engine.settings.webhooks().isEmpty() ? "" : "; webhooks " + names(engine, Webhook.class))
                        + "; payment check " + paymentCheck(engine);
        return "order-timeout " + version + " has started: database "
                + engine.stores().product() + "; tables " + tables + "; " + work;
    }

    private static List<String> names(OrderTimeoutEngine engine, Class<? extends Receiver> kind) {
        return engine.receivers().stream()
                .filter(kind::isInstance)
                .map(Receiver::name)
                .toList();
    }

    private static String paymentCheck(OrderTimeoutEngine engine) {
        if (engine.requirement.ownCheck().isPresent()) {
            return "on this instance";
        }
        Set<String> owners = engine.stores().paymentChecks().owners();
        return owners.isEmpty() ? "none" : "required by " + new TreeSet<>(owners);
    }
}
