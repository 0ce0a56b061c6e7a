package io.ordertimeout.adapter.web.api.tomcat;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.core.annotation.Order;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Tomcat and the firewall check a parameter or a header only when it is read. Ordered before the advice that takes all exceptions. */
@ControllerAdvice
@Order(0)
class BadEncodingAdvice {
    @ExceptionHandler({InvalidParameterException.class, RequestRejectedException.class})
    void handle(HttpServletResponse response) throws IOException {
        ProblemCode.BAD_REQUEST
                .problem("The query or a header is not validly encoded. Percent-encode values as UTF-8.")
                .send(response);
    }
}
