package io.ordertimeout.adapter.web.api.problem;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.adapter.web.json.TimerJson;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** The body of an error. A refusal carries the order or timer as it stands, which saves the caller a second call. */
@Schema(description = "An error, as RFC 9457 defines it. A refusal carries the order or timer as it stands.")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        String type,
        String title,
        int status,
        @Schema(ref = Schemas.PROBLEM_CODE) String code,

        @Schema(description = "Names the field and the cure. Its wording may change.")
        String detail,

        @Schema(description = "The field of an invalid_value, or the cause of a store_unavailable.") @Nullable
        Map<String, String> arguments,

        @Nullable OrderJson order,
        @Nullable TimerJson timer) {
    public static Problem of(InvalidValueException invalid) {
        return ProblemCode.INVALID_VALUE.problem(invalid.getMessage() + ".").with("field", invalid.field());
    }

    public Problem about(OrderJson refused) {
        return new Problem(type, title, status, code, detail, arguments, refused, null);
    }

    public Problem about(TimerJson refused) {
        return new Problem(type, title, status, code, detail, arguments, null, refused);
    }

    Problem with(String argument, String value) {
        return new Problem(type, title, status, code, detail, Map.of(argument, value), order, timer);
    }

    /** Writes the reply itself, so that no Accept header can stand in its way. */
    public void send(HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        byte[] body = Json.MAPPER.writeValueAsBytes(this);
        response.resetBuffer();
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setContentLength(body.length);
        if (status == HttpStatus.TOO_MANY_REQUESTS.value() || status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.getOutputStream().write(body);
    }
}
