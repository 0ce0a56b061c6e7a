package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.api.request.RequestBulkhead;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.Search;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists and totals orders. */
@RestController
@Tag(name = "Orders")
class OrderSearchController {
    private final Search search;
    private final RequestBulkhead bulkhead;

    OrderSearchController(Search search, RequestBulkhead bulkhead) {
        this.search = search;
        this.bulkhead = bulkhead;
    }

    @GetMapping("/v1/orders")
    @Operation(
            summary = "List orders",
            description =
                    "All filters must hold, and a page is empty only at the end. Without customerId, an ended order is sorted by when it ended, except in the unfiltered list by newest.")
    @ProblemResponses(ProblemCode.TOO_BUSY)
    PageOf<OrderJson> listOrders(@ParameterObject OrderQuery query) {
        OrderCriteria criteria = query.toCriteria();
        int size = Limits.pageSize(query.limit());
        bulkhead.acquirePage(size);
        return PageOf.of(search.orders(criteria, query.cursor(), size), OrderJson::of);
    }

    @GetMapping("/v1/summary")
    @Operation(
            summary = "Count and total the orders that ended in a span of time",
            description = "It reads each of those orders, so a longer span takes longer.")
    SummaryJson getSummary(@ParameterObject SummaryQuery query) {
        return SummaryJson.of(search.summary(query.toRange()));
    }
}
