package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.api.request.RequestBulkhead;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Takes a batch's permits before its body is read into the heap. */
@ControllerAdvice
class BatchBulkheadAdvice extends RequestBodyAdviceAdapter {
    /** The length of {@code {"id":1},}. */
    private static final int MIN_ORDER_BYTES = 9;

    private final RequestBulkhead bulkhead;

    BatchBulkheadAdvice(RequestBulkhead bulkhead) {
        this.bulkhead = bulkhead;
    }

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return type == BatchRequest.class;
    }

    @Override
    public HttpInputMessage beforeBodyRead(
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter) {
        long length = message.getHeaders().getContentLength();
        bulkhead.acquireBatch(length < 0 ? Limits.ROWS : (int) Math.min(Limits.ROWS, length / MIN_ORDER_BYTES));
        return message;
    }
}
