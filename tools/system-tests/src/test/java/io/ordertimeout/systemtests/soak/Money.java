package io.ordertimeout.systemtests.soak;

import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A price, or what a payment is said to be worth. */
record Money(long amount, String currency) {
    static final Money UNSTATED = new Money(0, "");

    static Money of(JsonNode json) {
        return json.hasNonNull("amount")
                ? new Money(
                        json.get("amount").asLong(),
                        json.path("currency").asString("").intern())
                : UNSTATED;
    }

    Money orElse(Money other) {
        return equals(UNSTATED) ? other : this;
    }

    Money plus(long more) {
        return new Money(amount + more, currency);
    }

    /** A request's fields, with these added. */
    Map<String, Object> addTo(Map<String, ?> fields) {
        Map<String, Object> all = new HashMap<>(fields);
        if (!equals(UNSTATED)) {
            all.putAll(Map.of("amount", amount, "currency", currency));
        }
        return all;
    }
}
