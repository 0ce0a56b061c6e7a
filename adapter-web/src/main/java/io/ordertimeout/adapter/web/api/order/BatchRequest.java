package io.ordertimeout.adapter.web.api.order;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.ordertimeout.adapter.web.api.problem.Problem;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders to place together, each of which succeeds or fails alone. */
@JsonRequest.MaxBytes(Limits.BATCH_BYTES)
@Schema(example = """
        {"orders": [{"id": "A1002", "timeout": "30m"}, {"id": "A1003", "expiresAt": "2027-01-01T16:15:00+08:00"}]}""")
record BatchRequest(
        @ArraySchema(maxItems = Limits.ROWS, schema = @Schema(implementation = PlaceOrderRequest.class))
        @JsonDeserialize(using = ItemsDeserializer.class)
        List<Item> orders)
        implements JsonRequest {

    /** An order's terms, or else what is wrong with it. */
    record Item(@Nullable OrderTerms terms, @Nullable Problem problem) {}

    /** Checks each order as it arrives, so that nothing is kept of a bad one but its problem. */
    static final class ItemsDeserializer extends JsonDeserializer<List<Item>> {
        @Override
        public List<Item> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.isExpectedStartArrayToken()) {
                throw new InvalidValueException(
                        "orders", "must be an array, as in {\"orders\": [{\"id\": \"A1001\"}]}");
            }
            JsonDeserializer<Object> orders =
                    context.findRootValueDeserializer(context.constructType(PlaceOrderRequest.class));
            Instant now = ((Clock) context.getAttribute(Clock.class)).instant();
            List<Item> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (items.size() == Limits.ROWS) {
                    throw ProblemCode.BATCH_TOO_LARGE.exception();
                }
                try {
                    items.add(new Item(((PlaceOrderRequest) orders.deserialize(parser, context)).toTerms(now), null));
                } catch (InvalidValueException e) {
                    items.add(new Item(null, Problem.of(e)));
                } catch (ProblemException e) {
                    items.add(new Item(null, e.problem()));
                }
            }
            return items;
        }
    }
}
