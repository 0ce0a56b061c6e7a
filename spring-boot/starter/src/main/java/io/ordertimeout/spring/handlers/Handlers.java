package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.settings.HandlerProperties;
import io.ordertimeout.spring.support.CallObserver;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.InlineHandlers;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;

/** The shop's code that the engine calls: its handlers, in groups that are each one receiver of events, and its payment check. */
public record Handlers(
        ConfigurableListableBeanFactory beans,
        Environment environment,
        HandlerProperties settings,
        ShopTransactions transactions,
        Contexts contexts) {
    /** The groups that are found. Each has a sender, and the inline ones run inside calls too. */
    public record Groups(Map<HandlerGroup, DeliverySender> senders, InlineHandlers inline) {}

    /** Call it when all singletons exist. Throws for a method that cannot be a handler. The caller closes the senders. */
    public Groups open(String applicationName, Outbox outbox, int connectionsForOneGroup) {
        Map<String, List<HandlerMethod>> byReceiver =
                HandlerScanner.scan(beans, new HandlerAnnotations(beans, environment, transactions)).stream()
                        .collect(Collectors.groupingBy(
                                method -> HandlerGroup.name(
                                        applicationName,
                                        method.topic().name(),
                                        method.topic().group()),
                                TreeMap::new,
                                Collectors.toList()));
        Map<HandlerGroup, DeliverySender> senders = new LinkedHashMap<>();
        Map<Receiver, GroupMethods> inline = new LinkedHashMap<>();
        byReceiver.forEach((name, methods) -> {
            try {
                DeclaredTransaction declared = methods.stream()
                        .map(HandlerMethod::transaction)
                        .reduce(DeclaredTransaction.DEFAULT, DeclaredTransaction::and);
                HandlerGroup group = groupOf(
                        name,
                        methods,
                        Objects.requireNonNullElse(declared.timeout(), settings.timeout()),
                        connectionsForOneGroup);
                GroupMethods ofGroup = new GroupMethods(name, methods);
                if (isInline(methods)) {
                    inline.put(group, ofGroup);
                }
                senders.put(
                        group,
                        new HandlerSender(
                                ofGroup,
                                caller(),
                                () -> transactions.forHandlers(group.target().timeout(), declared.isolation()),
                                outbox));
            } catch (IllegalArgumentException wrong) {
                throw new IllegalStateException("The group of handlers " + name + " cannot run: " + wrong.getMessage());
            }
        });
        return new Groups(
                senders,
                inline.isEmpty() ? InlineHandlers.NONE : new InlineGroups(inline, outbox, caller(), transactions));
    }

    public PaymentCheckClient openPaymentCheck() {
        return new BeanPaymentCheckClient(beans.getBeanProvider(PaymentCheck.class), caller());
    }

    private LocalCaller caller() {
        CallObserver observer = beans.getBeanProvider(CallObserver.class).getIfAvailable(() -> CallObserver.NONE);
        return new LocalCaller(contexts, transactions.route(), observer);
    }

    private static boolean isInline(List<HandlerMethod> methods) {
        if (methods.stream().map(method -> method.topic().inline()).distinct().count() > 1) {
            throw new IllegalArgumentException(
                    "only some of its methods are inline, and they share one transaction. Make all of them inline, or give the others a group of their own");
        }
        return methods.get(0).topic().inline();
    }

    private HandlerGroup groupOf(String name, List<HandlerMethod> methods, Duration timeout, int connections) {
        int longestList =
                methods.stream().mapToInt(HandlerMethod::longestList).min().orElseThrow();
        return new HandlerGroup(
                new CallTarget.Local(name, settings.callsPerGroup(longestList > 1, connections), timeout),
                methods.get(0).topic().filter(),
                settings.retryDelays(),
                longestList,
                // The context is stored with the order.
                contexts.hasCarrier() || !methods.stream().allMatch(HandlerMethod::takesIds));
    }
}
