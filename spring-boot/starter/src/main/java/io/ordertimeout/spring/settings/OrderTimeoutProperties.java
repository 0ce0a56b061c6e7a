package io.ordertimeout.spring.settings;

import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.}. The descriptions below are what an IDE shows.
 *
 * @param backend Which backend fires alarms. By default redis if a Redis URL is set, else delay-queue.
 * @param defaultTimeout Timeout of orders that name no deadline.
 * @param retention Age at which finished orders, timers and events are deleted. By default they are kept.
 * @param schema Who makes and upgrades the tables: the service (migrate), or a DBA (validate).
 * @param worker The background work.
 * @param polling The polling backend.
 * @param redis The Redis backend.
 * @param webhooks Receivers of events, by name.
 * @param handlers The application's handlers.
 * @param dashboard The dashboard inside an application.
 * @param transactionManager Name of the transaction manager's bean, where the application has several.
 * @param ignoredEvents Event types and timer kinds that no receiver needs to take, so health does not report them.
 * @param paymentCheck Where the shop is asked whether an order was paid, before it is cancelled.
 */
@ConfigurationProperties(SettingNames.PREFIX)
public record OrderTimeoutProperties(
        @Nullable Backend backend,
        @DefaultValue("15m") Duration defaultTimeout,
        @Nullable Duration retention,
        @DefaultValue("migrate") SchemaMode schema,
        @DefaultValue @NestedConfigurationProperty WorkerProperties worker,
        @DefaultValue @NestedConfigurationProperty PollingProperties polling,
        @DefaultValue @NestedConfigurationProperty RedisProperties redis,
        @DefaultValue Map<String, WebhookProperties> webhooks,
        @DefaultValue @NestedConfigurationProperty HandlerProperties handlers,
        @DefaultValue @NestedConfigurationProperty DashboardProperties dashboard,
        @Nullable String transactionManager,
        @DefaultValue Set<String> ignoredEvents,
        @NestedConfigurationProperty @Nullable PaymentCheckProperties paymentCheck) {
    public OrderTimeoutProperties {
        defaultTimeout = Durations.requirePositive("default-timeout", defaultTimeout);
        retention = retention == null ? null : Durations.requirePositive("retention", retention);
        webhooks = Collections.unmodifiableMap(new TreeMap<>(webhooks));
        webhooks.forEach((name, webhook) -> under("webhooks." + name, () -> webhook.toWebhook(name)));
        if (paymentCheck != null && paymentCheck.enabled()) {
            // Whether the URL may be missing is known only with the beans.
            under(
                    "payment-check",
                    () -> paymentCheck.toSettings(paymentCheck.url().isEmpty()
                            && paymentCheck.secret().isEmpty()));
        }
        // The name of an event type is a valid kind too.
        ignoredEvents.forEach(name -> Ids.kind("ignored-events", name));
        if (backend == Backend.REDIS && redis.url() == null) {
            throw new InvalidValueException(
                    "redis.url", "must be set for the redis backend, such as redis://127.0.0.1:6379");
        }
    }

    public Backend effectiveBackend() {
        return Objects.requireNonNullElse(backend, redis.url() == null ? Backend.DELAY_QUEUE : Backend.REDIS);
    }

    /** Whether the settings switch the payment check off. Merely lacking one may be an accident. */
    public boolean isPaymentCheckOff() {
        return paymentCheck != null && !paymentCheck.enabled();
    }

    /**
     * Empty where there is no payment check, or the settings switch it off.
     *
     * @param hasBean whether the application has a {@code PaymentCheck} bean
     */
    public Optional<PaymentChecker.Settings> toPaymentCheck(boolean hasBean) {
        if (isPaymentCheckOff() || (paymentCheck == null && !hasBean)) {
            return Optional.empty();
        }
        PaymentCheckProperties check = Objects.requireNonNullElse(paymentCheck, PaymentCheckProperties.DEFAULTS);
        return Optional.of(under(SettingNames.PREFIX + ".payment-check", () -> check.toSettings(hasBean)));
    }

    /** Sorted by name. */
    public List<Webhook> toWebhooks() {
        return webhooks.entrySet().stream()
                .map(named -> named.getValue().toWebhook(named.getKey()))
                .toList();
    }

    /** Has an error name the setting with its section. */
    private static <T> T under(String section, Supplier<T> read) {
        try {
            return read.get();
        } catch (InvalidValueException e) {
            throw e.under(section);
        }
    }
}
