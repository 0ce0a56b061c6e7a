package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.Webhook;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The one line that an engine logs when it starts. */
final class StartLine {
    private StartLine() {}

    static String of(EngineParts parts, Optional<Workers> workers, SchemaMigrator.Outcome schema) {
        String version = Objects.requireNonNullElse(
                OrderTimeoutEngine.class.getPackage().getImplementationVersion(), "(unpackaged)");
        String tables = schema.name().toLowerCase(Locale.ROOT);
        String work = workers.isEmpty()
                ? "no workers, as order-timeout.worker.enabled is false"
                : "backend " + workers.get().backendName()
                        + "; handler groups " + names(parts, HandlerGroup.class)
                        + (parts.settings.webhooks().isEmpty() ? "" : "; webhooks " + names(parts, Webhook.class))
                        + "; payment check " + paymentCheck(parts);
        return "order-timeout " + version + " has started: database " + parts.database() + "; tables " + tables + "; "
                + work;
    }

    private static List<String> names(EngineParts parts, Class<? extends Receiver> kind) {
        return parts.receivers().stream()
                .filter(kind::isInstance)
                .map(Receiver::name)
                .toList();
    }

    private static String paymentCheck(EngineParts parts) {
        if (parts.requirement.ownCheck().isPresent()) {
            return "on this instance";
        }
        Set<String> owners = parts.stores.paymentChecks().owners();
        return owners.isEmpty() ? "none" : "required by " + new TreeSet<>(owners);
    }
}
