package io.ordertimeout.systemtests.soak;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The shop's payment check. By an order's id, it says that a tenth were paid in full, and a tenth with too little. */
final class PaymentGateway implements AutoCloseable {
    /** @param payment {@link Payment#NONE} where the answer was UNPAID */
    record Ask(Snapshot order, Payment payment, long at) {}

    private final Queue<Ask> asks = new ConcurrentLinkedQueue<>();
    private final Receiver endpoint = Receiver.start().answer(this::answer);

    URI url() {
        return endpoint.url();
    }

    List<Ask> asks() {
        return List.copyOf(asks);
    }

    @Override
    public void close() {
        endpoint.close();
    }

    private Receiver.Answer answer(Receiver.Call call) {
        Snapshot order = Snapshot.of(call.data());
        Payment payment = switch (Math.floorMod(order.id().hashCode(), 10)) {
            case 0 -> new Payment("found-" + order.id(), order.price());
            case 1 -> new Payment("found-" + order.id(), order.price().plus(-1));
            default -> Payment.NONE;
        };
        asks.add(new Ask(order, payment, System.currentTimeMillis()));
        return payment.equals(Payment.NONE)
                ? Receiver.Answer.UNPAID
                : Receiver.Answer.json(Api.JSON.writeValueAsString(
                        payment.money().addTo(Map.of("result", "PAID", "paymentId", payment.id()))));
    }
}
