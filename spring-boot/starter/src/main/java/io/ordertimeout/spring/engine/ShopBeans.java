package io.ordertimeout.spring.engine;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.ContextCarrier;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.handlers.Handlers;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.transaction.DatabaseRoute;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** What the engine calls in the program that it runs in: the shop's application, or the jar. */
public record ShopBeans(
        ConfigurableListableBeanFactory beans,
        Environment environment,
        OrderTimeoutProperties settings,
        ShopTransactions transactions,
        Contexts contexts,
        Cures cures,
        Optional<PaymentChecker.Settings> paymentCheck) {
    /** Checks the settings against the beans, and makes none of those yet: they may depend on the engine. */
    public static ShopBeans of(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            OrderTimeoutProperties settings,
            ShopTransactions transactions) {
        List<String> checks = Stream.of(beans.getBeanNamesForType(PaymentCheck.class, true, false))
                .filter(bean -> !ScopedProxyUtils.isScopedTarget(bean))
                .toList();
        if (checks.size() > 1) {
            throw new IllegalStateException(
                    "The application may have one PaymentCheck bean, and has: " + String.join(", ", checks));
        }
        // The starter's own words, but for those that a bean replaces, as the jar's does.
        Map<String, String> cures =
                new HashMap<>(CureTexts.load(ShopBeans.class).byReason());
        beans.getBeanProvider(Cures.class).orderedStream().forEach(own -> cures.putAll(own.byReason()));
        return new ShopBeans(
                beans,
                environment,
                settings,
                transactions,
                new Contexts(beans.getBeanProvider(ContextCarrier.class)),
                new Cures(cures),
                settings.toPaymentCheck(checks.size() == 1));
    }

    /** The same for one of several databases. It looks up no bean, so any thread may call it while the context starts. */
    public ShopBeans via(DatabaseRoute route) {
        return new ShopBeans(beans, environment, settings, transactions.via(route), contexts, cures, paymentCheck);
    }

    /** The name under which its handlers and its payment check are stored. */
    String name() {
        return settings.handlers().nameOr(environment.getProperty("spring.application.name"));
    }

    /** For an application that has no name: its main class. */
    Optional<String> unnamedApplication() {
        if (settings.handlers().name() != null
                || StringUtils.hasText(environment.getProperty("spring.application.name"))) {
            return Optional.empty();
        }
        return Stream.of(beans.getBeanNamesForAnnotation(EnableAutoConfiguration.class))
                .map(bean -> ClassUtils.getUserClass(requireNonNull(beans.getType(bean)))
                        .getName())
                .findFirst();
    }

    /** Call it when all singletons exist. The caller closes the senders. */
    Handlers.Groups openHandlers(SqlStores stores) {
        return handlers()
                .open(name(), stores.outbox(), stores.connectionBudget().sizeForOneName());
    }

    Map<Receiver, DeliverySender> openWebhooks() {
        Map<Receiver, DeliverySender> senders = new LinkedHashMap<>();
        for (Webhook webhook : settings.toWebhooks()) {
            WebhookClient.Factory clients = factory(WebhookClient.Factory.class, "webhooks." + webhook.name());
            senders.put(webhook, DeliverySender.through(clients.create(webhook.endpoint())));
        }
        return senders;
    }

    PaymentCheckClient openPaymentCheck(CallTarget target) {
        return target instanceof Endpoint endpoint
                ? factory(PaymentCheckClient.Factory.class, "payment-check").create(endpoint)
                : handlers().openPaymentCheck();
    }

    private Handlers handlers() {
        return new Handlers(beans, environment, settings.handlers(), transactions, contexts);
    }

    private <T> T factory(Class<T> type, String section) {
        return beans.getBeanProvider(type).getIfAvailable(() -> {
            throw new InvalidValueException(
                    "order-timeout." + section,
                    "names a URL, and only the order-timeout jar calls one. In an application, write a handler or a PaymentCheck bean");
        });
    }
}
