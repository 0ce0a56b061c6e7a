package io.ordertimeout.spring.handlers;

import io.ordertimeout.adapter.persistence.transaction.ApplicationTransactions;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerDeliveries;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.spring.calls.Contexts;
import io.ordertimeout.spring.settings.HandlerProperties;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Gathers the application's handlers into groups, each of which is one receiver of events. */
public record Handlers(
        ConfigurableListableBeanFactory beans,
        String applicationName,
        HandlerProperties settings,
        ApplicationTransactions transactions,
        HandlerDeliveries marks,
        Contexts contexts) {

    /** Call it once, when all singletons exist. Throws for a method that cannot be a handler. */
    public Map<HandlerGroup, DeliverySender> find() {
        Map<String, List<HandlerMethod>> byReceiver = new TreeMap<>();
        for (HandlerMethod method :
                HandlerScanner.scan(beans, new HandlerTransactionCheck(beans, transactions.manager()))) {
            byReceiver
                    .computeIfAbsent(
                            HandlerGroup.name(
                                    applicationName,
                                    method.topic().name(),
                                    method.topic().group()),
                            same -> new ArrayList<>())
                    .add(method);
        }
        Map<HandlerGroup, DeliverySender> senders = new LinkedHashMap<>();
        byReceiver.forEach((name, methods) -> {
            HandlerGroup group = new HandlerGroup(
                    new CallTarget.Local(name, settings.maxConcurrency(), settings.timeout()),
                    methods.get(0).topic().filter(),
                    settings.retryDelays(),
                    methods.stream().allMatch(HandlerMethod::takesList) ? Delivery.LONGEST_RANGE : 1,
                    // The context is stored with the order.
                    contexts.hasCarrier() || !methods.stream().allMatch(HandlerMethod::takesIds));
            senders.put(
                    group,
                    new HandlerSender(group, methods, new LocalCaller(group.target(), contexts), transactions, marks));
        });
        return senders;
    }
}
