package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.domain.order.OrderTerms;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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

    private final PlaceOrders placeOrders;
    private final Clock clock;

    PlaceOrderController(PlaceOrders placeOrders, Clock clock) {
        this.placeOrders = placeOrders;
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
    BatchResultJson placeOrders(@RequestBody BatchRequest request) {
        List<OrderTerms> valid = request.orders().stream()
                .map(BatchRequest.Item::terms)
                .filter(Objects::nonNull)
                .toList();
        Iterator<PlaceOrders.Outcome> outcomes = valid.isEmpty()
                ? Collections.emptyIterator()
                : placeOrders.place(valid).iterator();
        List<PlaceResultJson> results = new ArrayList<>(request.orders().size());
        for (BatchRequest.Item item : request.orders()) {
            results.add(
                    item.problem() == null
                            ? PlaceResultJson.of(outcomes.next())
                            : PlaceResultJson.refused(item.problem()));
        }
        return new BatchResultJson(results);
    }
}
