package io.ordertimeout.adapter.web.api.problem;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.value.InvalidValueException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.util.DisconnectedClientHelper;

/** Turns whatever a controller throws into a problem. */
@RestControllerAdvice
class ProblemExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemExceptionHandler.class);

    private final ObjectProvider<Consumer<StoreUnavailableException>> unavailableCalls;

    ProblemExceptionHandler(ObjectProvider<Consumer<StoreUnavailableException>> unavailableCalls) {
        this.unavailableCalls = unavailableCalls;
    }

    @ExceptionHandler
    void handle(Exception failure, HttpServletResponse response) throws IOException {
        if (failure instanceof ProblemException refused) {
            refused.problem().send(response);
        } else if (failure instanceof InvalidValueException invalid) {
            Problem.of(invalid).send(response);

        } else if (failure instanceof InvalidMediaTypeException) {
            ProblemCode.UNSUPPORTED_MEDIA_TYPE.problem().send(response);
        } else if (failure instanceof StoreUnavailableException unavailable) {
            unavailableCalls.ifAvailable(counter -> counter.accept(unavailable));
            ProblemCode.STORE_UNAVAILABLE
                    .problem(unavailable.reason().summary()
                            + ". The call may have been committed; repeat it after Retry-After.")
                    .with("cause", unavailable.reason().code())
                    .send(response);
        } else if (failure instanceof ErrorResponse error) {
            error.getHeaders().toSingleValueMap().forEach(response::setHeader);
            ProblemCode.ofStatus(error.getStatusCode().value()).problem().send(response);
        } else if (!response.isCommitted() || !DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            LOG.error("A call failed", failure);
            ProblemCode.INTERNAL_ERROR.problem().send(response);
        }
    }
}
