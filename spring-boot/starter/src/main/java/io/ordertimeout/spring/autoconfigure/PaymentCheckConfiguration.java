package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.MissingPaymentCheck;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.autoconfigure.BackgroundWork.Phase;
import io.ordertimeout.spring.calls.Contexts;
import io.ordertimeout.spring.handlers.BeanPaymentCheckClient;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The payment check, where the settings or the application's beans have one. */
@Configuration(proxyBeanMethods = false)
class PaymentCheckConfiguration {

    @Bean
    PaymentCheckChoice orderTimeoutPaymentCheckChoice(OrderTimeoutProperties settings, ListableBeanFactory beans) {
        List<String> names = Stream.of(beans.getBeanNamesForType(PaymentCheck.class, true, false))
                .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
                .toList();
        if (names.size() > 1) {
            throw new IllegalStateException(
                    "The application may have one PaymentCheck bean, and has: " + String.join(", ", names));
        }
        return new PaymentCheckChoice(settings.toPaymentCheck(names.size() == 1));
    }

    @Bean(destroyMethod = "")
    @Nullable
    PaymentChecker orderTimeoutPaymentChecker(
            PaymentCheckChoice choice,
            ObjectProvider<PaymentCheck> bean,
            Contexts contexts,
            ObjectProvider<PaymentCheckClient.Factory> clients,
            SqlStores stores,
            DeadlinePolicy policy,
            @Qualifier("orderTimeoutBadOrders") BadRowIsolator badOrders,
            Listeners listeners) {
        PaymentChecker.Settings check = choice.settings().orElse(null);
        if (check == null) {
            return null;
        }
        PaymentCheckClient client = !(check.target() instanceof Endpoint endpoint)
                ? new BeanPaymentCheckClient(bean, check.target(), contexts)
                : clients.getIfAvailable(() -> {
                            throw new InvalidValueException(
                                    "order-timeout.payment-check",
                                    "needs a PaymentCheckClient.Factory bean to call it with");
                        })
                        .create(endpoint);
        return new PaymentChecker(
                check,
                client,
                new PaymentChecker.Storage(stores.orders(), stores.alarms(), stores.paymentChecks(), badOrders),
                policy,
                listeners::committed,
                listeners::called,
                stores.clock());
    }

    @Bean
    @Nullable
    BackgroundWork orderTimeoutPaymentCheckWork(Optional<PaymentChecker> checker) {
        return checker.map(it -> new BackgroundWork(Phase.PAYMENT_CHECK, it::start, it::close))
                .orElse(null);
    }

    @Bean
    @Nullable
    BackgroundWork orderTimeoutPaymentCheckOffWork(OrderTimeoutProperties settings, SqlStores stores) {
        return settings.isPaymentCheckOff()
                ? new BackgroundWork(
                        Phase.PAYMENT_CHECK, () -> stores.paymentChecks().setRequired(false), () -> {})
                : null;
    }

    @Bean
    HealthCheck orderTimeoutMissingPaymentCheck(PaymentCheckChoice choice, SqlStores stores) {
        return choice.settings().isPresent()
                ? List::of
                : new MissingPaymentCheck(stores.paymentChecks(), stores.clock());
    }
}
