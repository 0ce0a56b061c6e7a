package io.ordertimeout.adapter.web.api.controller;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ordertimeout.adapter.web.api.problem.Problem;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.JsonBody;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.api.request.RecordReader;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Places orders, singly and in batches. */
@RestController
@RequestMapping("/v1/orders")
@Tag(name = "Orders")
class PlaceOrderController {
    @Schema(name = "BatchResult")
    record BatchResultJson(List<PlaceResultJson> results) {}

    /** One order to place, alone or in a batch. */
    @Schema(
            name = "NewOrder",
            description = "Has timeout or expiresAt, or neither for the default timeout.",
            example = """
        {"id": "example-1", "timeout": "15m", "customerId": "u42", "amount": 1999, "currency": "CNY",
         "metadata": {"sku": "tea", "quantity": 2}, "remindBefore": ["5m"]}""")
    record PlaceOrderRequest(
            @Schema(ref = Schemas.ID) String id,
            @Nullable Duration timeout,

            @Schema(description = Schemas.DEADLINE) @Nullable
            Instant expiresAt,

            @Schema(description = Schemas.REFERENCE) @Nullable
            String customerId,

            @Schema(description = Schemas.AMOUNT, minimum = "0") @Nullable
            Long amount,

            @Schema(pattern = Schemas.CURRENCY) @Nullable String currency,
            @Nullable JsonObject metadata,

            @ArraySchema(
                    maxItems = 5,
                    arraySchema = @Schema(description = "How long before the deadline each reminder is due."))
            @Nullable
            List<Duration> remindBefore)
            implements JsonRequest {

        OrderTerms toTerms(Instant now) {
            return new OrderTerms(
                    id,
                    DeadlineFields.ORDER.optional(timeout, expiresAt, now),
                    remindBefore == null ? Reminders.NONE : new Reminders(remindBefore),
                    customerId,
                    new Money(amount, currency),
                    metadata);
        }
    }

    /** Orders to place together, each of which succeeds or fails alone. */
    @Schema(example = """
        {"orders": [{"id": "A1002", "timeout": "30m"}, {"id": "A1003", "expiresAt": "2027-01-01T16:15:00+08:00"}]}""")
    record BatchRequest(
            @ArraySchema(maxItems = Limits.ROWS, schema = @Schema(implementation = PlaceOrderRequest.class))
            List<Item> orders)
            implements JsonRequest {}

    /** An order's terms, or else what is wrong with it. */
    record Item(@Nullable OrderTerms terms, @Nullable Problem problem) {}

    /** What came of placing one order. It has either the order or a problem. */
    @Schema(name = "PlaceResult")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PlaceResultJson(
            @Schema(description = "201, 200, 400 or 409.") int status,
            @Nullable OrderJson order,
            @Nullable Problem problem) {
        static PlaceResultJson of(PlaceOrders.Outcome outcome) {
            if (outcome instanceof PlaceOrders.Outcome.Created created) {
                return new PlaceResultJson(201, OrderJson.of(created.order()), null);
            }
            if (outcome instanceof PlaceOrders.Outcome.Repeated repeated) {
                return new PlaceResultJson(200, OrderJson.of(repeated.order()), null);
            }
            if (outcome instanceof PlaceOrders.Outcome.Cancelled cancelled) {
                return refused(ProblemCode.ORDER_CANCELLED.problem().about(OrderJson.of(cancelled.order())));
            }
            OrderJson stored = OrderJson.of(((PlaceOrders.Outcome.Conflict) outcome).order());
            return refused(ProblemCode.ORDER_CONFLICT.problem().about(stored));
        }

        static PlaceResultJson refused(Problem problem) {
            return new PlaceResultJson(problem.status(), null, problem);
        }
    }

    private final PlaceOrders placeOrders;
    private final RequestBulkhead bulkhead;
    private final Clock clock;

    PlaceOrderController(PlaceOrders placeOrders, RequestBulkhead bulkhead, Clock clock) {
        this.placeOrders = placeOrders;
        this.bulkhead = bulkhead;
        this.clock = clock;
    }

    @PostMapping
    @Operation(summary = "Place an order")
    @ApiResponse(responseCode = "201", description = "Placed.")
    @ApiResponse(
            responseCode = "200",
            description = "The same request came before. The order is as stored, its deadline untouched.")
    @ProblemResponses({ProblemCode.ORDER_CONFLICT, ProblemCode.ORDER_CANCELLED})
    ResponseEntity<OrderJson> placeOrder(@RequestBody PlaceOrderRequest request) {
        PlaceResultJson result = PlaceResultJson.of(
                placeOrders.place(List.of(request.toTerms(clock.instant()))).get(0));
        if (result.problem() != null) {
            throw new ProblemException(result.problem());
        }
        return ResponseEntity.status(result.status()).body(result.order());
    }

    @PostMapping("/batch")
    @Operation(summary = "Place up to 1,000 orders")
    @ApiResponse(
            responseCode = "200",
            description = "For each order, in request order, what placing it alone would have given.")
    @ProblemResponses({ProblemCode.BATCH_TOO_LARGE, ProblemCode.TOO_BUSY})
    BatchResultJson placeOrders(@RequestBody @Schema(implementation = BatchRequest.class) JsonBody body) {
        bulkhead.acquireBatch(body.length());
        List<Item> items = body.readBatch(BatchRequest.class, this::readOrders).orders();
        List<OrderTerms> valid =
                items.stream().map(Item::terms).filter(Objects::nonNull).toList();
        Iterator<PlaceOrders.Outcome> outcomes = valid.isEmpty()
                ? Collections.emptyIterator()
                : placeOrders.place(valid).iterator();
        List<PlaceResultJson> results = new ArrayList<>(items.size());
        for (Item item : items) {
            results.add(
                    item.problem() == null
                            ? PlaceResultJson.of(outcomes.next())
                            : PlaceResultJson.refused(item.problem()));
        }
        return new BatchResultJson(results);
    }

    /** Checks each order as it arrives, so that nothing is kept of a bad one but its problem. */
    private List<Item> readOrders(String field, JsonParser parser) throws IOException {
        if (!parser.isExpectedStartArrayToken()) {
            throw new InvalidValueException(field, "must be an array, as in {\"orders\": [{\"id\": \"A1001\"}]}");
        }
        Instant now = clock.instant();
        List<Item> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (items.size() == Limits.ROWS) {
                throw ProblemCode.BATCH_TOO_LARGE.exception();
            }
            try {
                items.add(new Item(
                        RecordReader.read(parser, PlaceOrderRequest.class).toTerms(now), null));
            } catch (InvalidValueException e) {
                items.add(new Item(null, Problem.of(e)));
            } catch (ProblemException e) {
                items.add(new Item(null, e.problem()));
            }
        }
        return items;
    }
}
