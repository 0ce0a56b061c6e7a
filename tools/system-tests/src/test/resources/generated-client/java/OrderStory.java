import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchException;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/**
 * What a shop does with a generated client. GeneratedClientIT compiles it with each library's client, and with the
 * {@code Library} class that holds what differs between them. The client takes its URL from the description.
 */
public class OrderStory implements io.ordertimeout.systemtests.api.GeneratedClientIT.Story {
    private final ApiClient client = new ApiClient();
    private final OrdersApi orders = new OrdersApi(client);
    private final TimersApi timers = new TimersApi(client);
    private final EventsApi events = new EventsApi(client);
    private final OperatingApi operating = new OperatingApi(client);

    @Override
    public void run(String apiKey) throws Exception {
        client.setBearerToken(apiKey);
        placeReadAndReschedule();
        payAndBeRefused();
        placeABatchAndEndIt();
        setTimers();
        readEvents();
        replayDeliveries();
        operate();
    }

    private void placeReadAndReschedule() throws Exception {
        Order placed = orders.placeOrder(new NewOrder()
                .id("A#1")
                .timeout("15m")
                .customerId("张三")
                .amount(1999L)
                .currency("cny")
                .metadata(Map.of("sku", "tea"))
                .remindBefore(List.of("5m")));

        assertThat(placed.getId()).isEqualTo("A#1");
        assertThat(placed.getStatus()).isEqualTo(OrderStatus.PENDING);
        assertThat(placed.getCustomerId()).isEqualTo("张三");
        assertThat(placed.getMetadata()).isEqualTo(Map.of("sku", "tea"));
        assertThat(placed.getExpiresAt()).isEqualTo(placed.getCreatedAt().plusMinutes(15));
        assertThat(orders.getOrder("A#1")).isEqualTo(placed);
        assertThat(orders.listOrders(OrderStatus.PENDING, null, null, null, null, "deadline", 10, null).getItems())
                .containsExactly(placed);

        OffsetDateTime later = placed.getExpiresAt().plusHours(1);
        assertThat(orders.moveDeadline("A#1", new RescheduleRequest().expiresAt(later)).getExpiresAt())
                .isEqualTo(later);
    }

    private void payAndBeRefused() throws Exception {
        assertThat(orders.payOrder("A#1", new PayRequest().paymentId("p1")).getStatus())
                .isEqualTo(OrderStatus.PAID);

        Problem refusal =
                Library.problemOf(catchException(() -> orders.payOrder("A#1", new PayRequest().paymentId("p2"))));
        assertThat(refusal.getCode()).isEqualTo(ProblemCode.REFUND_REQUIRED);
        assertThat(refusal.getOrder().getPaymentId()).isEqualTo("p1");
    }

    private void placeABatchAndEndIt() throws Exception {
        List<PlaceResult> results = orders.placeOrders(new BatchRequest()
                        .addOrdersItem(new NewOrder().id("B1"))
                        .addOrdersItem(new NewOrder().id(" spaced "))
                        .addOrdersItem(new NewOrder().id("B2").timeout("1ms")))
                .getResults();

        assertThat(results).extracting(PlaceResult::getStatus).containsExactly(201, 400, 201);
        assertThat(results.get(1).getProblem().getCode()).isEqualTo(ProblemCode.INVALID_VALUE);
        assertThat(orders.cancelOrder("B1", null).getCancelReason()).isEqualTo(CancelReason.REQUESTED);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> orders.getOrder("B2").getCancelReason() == CancelReason.TIMEOUT);
    }

    private void setTimers() throws Exception {
        SetTimerRequest inADay = new SetTimerRequest().delay("1d");
        assertThat(timers.setTimer("review", "u1", inADay, "*").getStatus()).isEqualTo(TimerStatus.PENDING);
        assertThat(Library.problemOf(catchException(() -> timers.setTimer("review", "u1", inADay, "*"))).getCode())
                .isEqualTo(ProblemCode.TIMER_EXISTS);
        assertThat(timers.cancelTimer("review", "u1").getStatus()).isEqualTo(TimerStatus.CANCELLED);

        timers.setTimer("welcome", "u2", new SetTimerRequest().delay("1ms").payload(Map.of("day", "3")), null);
        FeedPage fired = events.readFeed(null, null, "30s", List.of(EventType.TIMER_FIRED), List.of("welcome"));
        assertThat(fired.getItems()).extracting(Library::subjectOf).containsExactly("u2 FIRED");
        assertThat(timers.listTimers("welcome", null, TimerStatus.FIRED, null, null, null).getItems())
                .containsExactly(timers.getTimer("welcome", "u2"));
    }

    private void readEvents() throws Exception {
        List<OrderEvent> history = orders.getOrderEvents("A#1").getItems();
        assertThat(history)
                .extracting(OrderEvent::getType)
                .containsExactly(EventType.ORDER_RESCHEDULED, EventType.ORDER_PAID, EventType.ORDER_REFUND_REQUIRED);
        assertThat(history.get(2).getData().getRefund().getPaymentId()).isEqualTo("p2");
        assertThat(history.get(2).getDeliveries()).extracting(Delivery::getWebhook).containsExactly("shop");

        FeedPage feed = events.readFeed(null, null, null, null, null);
        assertThat(feed.getItems())
                .extracting(Library::subjectOf)
                .containsExactlyInAnyOrder(
                        "A#1 PENDING", "A#1 PAID", "A#1 PAID", "B1 CANCELLED", "B2 CANCELLED", "u2 FIRED");
        assertThat(events.readFeed(feed.getNext(), null, null, null, null).getItems()).isEmpty();
    }

    /** The service's webhook refuses the refund's event. */
    private void replayDeliveries() throws Exception {
        Delivery dead = awaitDeadDelivery();
        assertThat(dead.getLastError()).isEqualTo("HTTP 500");
        assertThat(events.replayDelivery(dead.getId()).getEventId()).isEqualTo(dead.getEventId());
        awaitDeadDelivery();
        assertThat(events.replayDeadDeliveries().getReplayed()).isEqualTo(1);
        events.discardDelivery(awaitDeadDelivery().getId());
        assertThat(events.listDeliveries(null, null, null).getItems()).isEmpty();
    }

    private Delivery awaitDeadDelivery() {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> events.listDeliveries("DEAD", null, null).getItems(), dead -> !dead.isEmpty())
                .get(0);
    }

    private void operate() throws Exception {
        assertThat(operating.pauseTimeouts(null, null, new PauseRequest().duration("1m")).getPausedUntil()).isNotNull();
        assertThat(operating.getStatus().getPaused()).isTrue();
        assertThat(operating.resumeTimeouts(null, new ResumeRequest().grace("0s")).getPaused()).isFalse();
        assertThat(operating.getActivity().getEnded()).extracting(EndedOrder::getId).contains("A#1");
    }
}
