package io.ordertimeout.benchmarks.product;

import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests for orders, with what a shop would send: a customer, an amount and a currency. */
public final class RequestBodies {
    public static final String CUSTOMER = "u42";
    public static final int AMOUNT = 1999;
    public static final String CURRENCY = "CNY";
    public static final String NOTE = "Out of stock, as the warehouse has told support";
    public static final Map<String, String> PAYMENT_METADATA = Map.of("channel", "alipay", "buyer", "2088102177846880");

    private static final String PRICE = ",\"amount\":" + AMOUNT + ",\"currency\":\"" + CURRENCY + "\"";

    private RequestBodies() {}

    public static String order(OrderToPlace order) {
        return order(order, CUSTOMER, false);
    }

    public static String order(OrderToPlace order, String customer, boolean reminded) {
        return "{\"id\":\"" + order.id() + "\",\"expiresAt\":\"" + order.expiresAt() + "\",\"customerId\":\"" + customer
                + "\"" + PRICE
                + (reminded ? ",\"remindBefore\":[\"5m\"]" : "")
                + (order.metadata() == null ? "" : ",\"metadata\":" + order.metadata()) + "}";
    }

    public static String batch(List<OrderToPlace> orders) {
        return orders.stream().map(RequestBodies::order).collect(Collectors.joining(",", "{\"orders\":[", "]}"));
    }

    public static String payment(String id) {
        return "{\"paymentId\":\"pi_" + id + "\"}";
    }

    public static String paymentWithMetadata(String id) {
        return JsonMapper.shared().writeValueAsString(Map.of("paymentId", "pi_" + id, "metadata", PAYMENT_METADATA));
    }

    public static String note() {
        return "{\"note\":\"" + NOTE + "\"}";
    }

    public static List<OrderToPlace> parseBatch(byte[] body) {
        return JsonMapper.shared()
                .readTree(body)
                .required("orders")
                .valueStream()
                .map(RequestBodies::parseOrder)
                .toList();
    }

    private static OrderToPlace parseOrder(JsonNode order) {
        return new OrderToPlace(
                order.required("id").asString(),
                Instant.parse(order.required("expiresAt").asString()),
                order.has("metadata") ? order.required("metadata").toString() : null);
    }
}
