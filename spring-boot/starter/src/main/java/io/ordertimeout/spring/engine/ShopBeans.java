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
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.handlers.Handlers;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.support.InlineHandlers;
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
public final class ShopBeans {
    private final ConfigurableListableBeanFactory beans;
    private final Environment environment;
    private final OrderTimeoutProperties settings;
    private final ShopTransactions transactions;
    private final Contexts contexts;
    private final Cures cures;
    private final Handlers handlers;
    private final String name;
    private volatile InlineHandlers inline = InlineHandlers.NONE;
    private final Optional<PaymentChecker.Settings> paymentCheck;

    /** Checks the settings against the beans, and makes none of those yet: they may depend on the engine. */
    public ShopBeans(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            OrderTimeoutProperties settings,
            ShopTransactions transactions,
            Contexts contexts) {
        this.beans = beans;
        this.environment = environment;
        this.settings = settings;
        this.transactions = transactions;
        this.contexts = contexts;
        this.cures = loadCures();
        this.handlers = new Handlers(beans, environment, settings.handlers(), transactions, contexts);
        this.name = settings.handlers().nameOr(environment.getProperty("spring.application.name"));
        List<String> checks = Stream.of(beans.getBeanNamesForType(PaymentCheck.class, true, false))
                .filter(bean -> !ScopedProxyUtils.isScopedTarget(bean))
                .toList();
        if (checks.size() > 1) {
            throw new IllegalStateException(
                    "The application may have one PaymentCheck bean, and has: " + String.join(", ", checks));
        }
        this.paymentCheck = settings.toPaymentCheck(checks.size() == 1);
    }

    private ShopBeans(ShopBeans base, ShopTransactions transactions) {
        this.beans = base.beans;
        this.environment = base.environment;
        this.settings = base.settings;
        this.transactions = transactions;
        this.contexts = base.contexts;
        this.cures = base.cures;
        this.handlers = new Handlers(beans, environment, settings.handlers(), transactions, contexts);
        this.name = base.name;
        this.paymentCheck = base.paymentCheck;
    }

    /** The same for one of several databases. It looks up no bean, so any thread may call it while the context starts. */
    public ShopBeans via(DatabaseRoute route) {
        return new ShopBeans(this, transactions.via(route));
    }

    public Optional<PaymentChecker.Settings> paymentCheck() {
        return paymentCheck;
    }

    ShopTransactions transactions() {
        return transactions;
    }

    Contexts contexts() {
        return contexts;
    }

    Cures cures() {
        return cures;
    }

    /** It has none before the engine's first start, when the handlers' beans may not exist yet. */
    InlineHandlers inlineHandlers() {
        return call -> inline.make(call);
    }

    /** The name under which its handlers and its payment check are stored. */
    String name() {
        return name;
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

    /** The webhooks and the groups of handlers. Call it when all singletons exist. The caller closes the senders. */
    Map<Receiver, DeliverySender> openReceivers(SqlStores stores) {
        Handlers.Groups groups =
                handlers.open(name, stores.outbox(), stores.connectionBudget().sizeForOneName());
        inline = groups.inline();
        Map<Receiver, DeliverySender> receivers = new LinkedHashMap<>(groups.senders());
        for (Webhook webhook : settings.toWebhooks()) {
            receivers.put(
                    webhook,
                    DeliverySender.through(factory(WebhookClient.Factory.class, "webhooks." + webhook.name())
                            .create(webhook.endpoint())));
        }
        return receivers;
    }

    PaymentCheckClient openPaymentCheck(CallTarget target) {
        return target instanceof Endpoint endpoint
                ? factory(PaymentCheckClient.Factory.class, "payment-check").create(endpoint)
                : handlers.openPaymentCheck();
    }

    <T> List<T> all(Class<T> type) {
        return beans.getBeanProvider(type).orderedStream().toList();
    }

    /** Changes in a transaction of the shop's are told only when that has committed. */
    void afterCommit(Runnable action) {
        transactions.afterCommit(action);
    }

    /** The starter's own words, but for those that a {@link Cures} bean replaces, as the jar's does. */
    private Cures loadCures() {
        Map<String, String> words =
                new HashMap<>(CureTexts.load(ShopBeans.class).byReason());
        all(Cures.class).forEach(own -> words.putAll(own.byReason()));
        return new Cures(words);
    }

    private <T> T factory(Class<T> type, String section) {
        return beans.getBeanProvider(type).getIfAvailable(() -> {
            throw new InvalidValueException(
                    "order-timeout." + section,
                    "names a URL, and only the order-timeout jar calls one. In an application, write a handler or a PaymentCheck bean");
        });
    }
}
