package io.ordertimeout.spring.handlers;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.Verdict;
import io.ordertimeout.spring.support.ApiValues;
import io.ordertimeout.spring.support.CallObserver;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;

/** Asks the application's {@link PaymentCheck} bean. It is looked up for each call, since it may itself depend on our beans. */
record BeanPaymentCheckClient(ObjectProvider<PaymentCheck> bean, LocalCaller caller) implements PaymentCheckClient {

    @Override
    public CallResult<PaymentVerdict> check(PlacedOrder order) {
        CallObserver.Observed call = new CallObserver.Observed(
                "order_timeout.payment_check",
                "check payment",
                Map.of(),
                Map.of("id", order.order().id()));
        return caller.call(order.terms().context(), call, () -> ask(order));
    }

    @Override
    public void close() {}

    private PaymentVerdict ask(PlacedOrder order) {
        Verdict verdict;
        try {
            verdict = requireNonNull(
                    bean.getObject().check(ApiValues.of(order)), "PaymentCheck returned null, not a Verdict");
        } catch (Exception e) {
            throw new UndeclaredThrowableException(e);
        }
        return verdict instanceof Verdict.Paid paid
                ? new PaymentVerdict.Paid(ApiValues.toPayment(
                        new NewPayment(paid.paymentId(), paid.amount(), paid.currency(), paid.metadata())))
                : new PaymentVerdict.Unpaid();
    }
}
